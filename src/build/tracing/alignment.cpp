// Myers, "An O(ND) Difference Algorithm and Its Variations" (1986).

#include "build/tracing/alignment.hpp"

namespace costprof::build {
namespace {

/// Memory use is quadratic in the number of edits.
constexpr int max_edits = 4000;

using Opcodes = std::vector<wasm::Opcode>;

Opcodes opcodes_of(const Listing& listing, const Body& body) {
    Opcodes opcodes;
    for (const InstructionId id : body.instructions()) {
        const wasm::Opcode opcode = listing[id].opcode;
        opcodes.push_back(opcode == wasm::Opcode::if_ ? wasm::Opcode::br_if : opcode);
    }
    return opcodes;
}

/// `rounds[edits][skips]` is the furthest position reached on the left side with that many edits,
/// of which `skips` skip an instruction on the left and the rest skip one on the right.
using Rounds = std::vector<std::vector<int>>;

/// Whether the best path to this entry ends by skipping an instruction on the left.
bool skips_left(const std::vector<int>& before, int skips) {
    return skips == std::ssize(before) || (skips > 0 && before[skips - 1] >= before[skips]);
}

int run_start(const Rounds& rounds, int edits, int skips) {
    if (edits == 0) return 0;
    const std::vector<int>& before = rounds[edits - 1];
    return skips_left(before, skips) ? before[skips - 1] + 1 : before[skips];
}

/// Searches until an entry reaches the end of both sides. Empty if that takes over `max_edits`.
Rounds explore(const Opcodes& left, const Opcodes& right) {
    Rounds rounds;
    for (int edits = 0; edits <= max_edits; ++edits) {
        rounds.emplace_back();
        for (int skips = 0; skips <= edits; ++skips) {
            int x = run_start(rounds, edits, skips);
            int y = x + edits - 2 * skips;
            for (; x < std::ssize(left) && y < std::ssize(right) && left[x] == right[y]; ++y) ++x;
            rounds.back().push_back(x);
            if (x >= std::ssize(left) && y >= std::ssize(right)) return rounds;
        }
    }
    return {};
}

}  // namespace

std::map<InstructionId, InstructionId> align(const Listing& left, const Body& left_body,
                                             const Listing& right, const Body& right_body) {
    const Rounds rounds = explore(opcodes_of(left, left_body), opcodes_of(right, right_body));
    std::map<InstructionId, InstructionId> pairs;
    if (rounds.empty()) return pairs;
    int skips = static_cast<int>(rounds.back().size()) - 1;
    for (int edits = static_cast<int>(rounds.size()) - 1; edits >= 0; --edits) {
        for (int x = run_start(rounds, edits, skips); x < rounds[edits][skips]; ++x) {
            pairs.emplace(left_body.first + x, right_body.first + x + edits - 2 * skips);
        }
        if (edits > 0 && skips_left(rounds[edits - 1], skips)) --skips;
    }
    return pairs;
}

}  // namespace costprof::build
