#include "build/tracing/inlining.hpp"

#include <deque>

namespace costprof::build {
namespace {

constexpr size_t max_chains = 20'000;
constexpr size_t out_of_reach = std::numeric_limits<uint32_t>::max();

/// The number of instructions from `from` to `to`, on a path with no check other than `from`.
size_t straight_distance(const Listing& listing, InstructionId from, InstructionId to) {
    if (from == to) return 0;
    const size_t limit = listing.bodies[listing[from].function].size();
    size_t shortest = out_of_reach;
    for (InstructionId instruction : listing[from].successors) {
        size_t length = 1;
        while (instruction != to && listing[instruction].successors.size() == 1 && length < limit) {
            instruction = listing[instruction].successors.front();
            ++length;
        }
        if (instruction == to) shortest = std::min(shortest, length);
    }
    return shortest;
}

/// Binaryen merges all functions that only trap into one before it inlines them.
bool only_traps(const Listing& listing, uint32_t function, size_t depth_left = 8) {
    for (const InstructionId id : listing.bodies[function].instructions()) {
        const ListedInstruction& instruction = listing[id];
        if (instruction.opcode == wasm::Opcode::unreachable) return true;
        if (instruction.is_call())
            return depth_left > 0 && only_traps(listing, instruction.index, depth_left - 1);
        if (instruction.is_check()) break;
    }
    return false;
}

}  // namespace

InlinedCalls::InlinedCalls(const TraceState& state, const std::vector<bool>& survives)
    : m_state(state) {
    const Listing& original = state.original;
    std::set<uint32_t> contributors;
    for (const InstructionId instruction : state.body.instructions()) {
        const InstructionId source = state.sources[instruction];
        if (source != no_instruction) contributors.insert(original[source].function);
    }

    std::deque<std::pair<uint32_t, Path>> pending{{state.ancestor, {}}};
    for (size_t count = 0; !pending.empty() && count < max_chains; ++count, pending.pop_front()) {
        const auto& [function, chain] = pending.front();
        m_chains[function].push_back(chain);
        for (const InstructionId call : original.bodies[function].instructions()) {
            if (!original[call].is_call() || state.kept.contains(call)) continue;
            const uint32_t callee = original[call].index;
            if (survives[callee] && !contributors.contains(callee)) continue;
            Path longer{call};
            longer.insert(longer.end(), chain.begin(), chain.end());
            const auto recurs = [&](InstructionId outer) {
                return original[outer].function == callee;
            };
            if (std::ranges::none_of(longer, recurs)) pending.emplace_back(callee, longer);
        }
    }
}

std::vector<Path> InlinedCalls::paths_to(InstructionId source) const {
    const Listing& original = m_state.original;
    const uint32_t home = original[source].function;
    const bool is_any_trap = home != m_state.ancestor && only_traps(original, home);
    std::vector<Path> paths;
    for (const auto& [function, chains] : m_chains) {
        if (is_any_trap ? !only_traps(original, function) : function != home) continue;
        for (const Path& chain : chains) {
            const bool is_nested_trap =
                is_any_trap && !chain.empty() && only_traps(original, original[chain[0]].function);
            if (is_nested_trap) continue;
            Path& path = paths.emplace_back(chain);
            path.insert(path.begin(), function == home ? source : original.bodies[function].first);
        }
    }
    return paths;
}

Lineage InlinedCalls::lineage_of(InstructionId instruction) {
    const InstructionId source = m_state.sources[instruction];
    const std::vector<Path> candidates = paths_to(source);
    if (candidates.empty()) return {.paths = {{source}}, .guessed = true};
    if (candidates.size() == 1) return {.paths = candidates};

    Lineage lineage;
    for (const Path& before : paths_before(instruction)) {
        std::multimap<size_t, const Path*> nearest;
        for (const Path& path : candidates) {
            const size_t length = distance(before, path);
            if (length < out_of_reach) nearest.emplace(length, &path);
        }
        for (const auto& [length, path] : nearest) {
            if (m_taken.contains(*path)) continue;
            lineage.add(*path);
            // Binaryen inverts conditions, so we cannot tell which side of a check leads here.
            if (!m_state.original[before.front()].is_check()) break;
        }
    }
    if (lineage.paths.empty()) return {.guessed = true};
    if (lineage.paths.size() == 1 && m_state.shipped[instruction].is_call()) {
        m_taken.insert(lineage.paths.front());
    }
    return lineage;
}

/// The paths of the nearest traced instruction on each control-flow route to `instruction`.
std::vector<Path> InlinedCalls::paths_before(InstructionId instruction) const {
    std::vector<Path> paths;
    std::set<InstructionId> pending{instruction};
    while (!pending.empty()) {
        const InstructionId current = pending.extract(std::prev(pending.end())).value();
        const Lineage& lineage = m_state.lineages[current];
        if (current != instruction && !lineage.paths.empty() &&
            !m_state.shipped[current].is_marker()) {
            paths.insert(paths.begin(), lineage.paths.begin(), lineage.paths.end());
            continue;
        }
        for (const InstructionId earlier : m_state.shipped[current].predecessors) {
            if (earlier < current) pending.insert(earlier);
        }
    }
    if (paths.empty()) paths.push_back({m_state.original.bodies[m_state.ancestor].first});
    return paths;
}

/// Counts instructions in the function where the paths diverge, then in each inlined call of `to`.
size_t InlinedCalls::distance(const Path& from, const Path& to) const {
    const Listing& original = m_state.original;
    auto [left, right] = std::mismatch(from.rbegin(), from.rend(), to.rbegin(), to.rend());
    if (right == to.rend()) return out_of_reach;
    size_t length = 0;
    if (left != from.rend()) {
        if (original[*left].function != original[*right].function) return out_of_reach;
        length = straight_distance(original, *left, *right++);
    }
    for (; right != to.rend(); ++right) {
        const InstructionId entry = original.bodies[original[*right].function].first;
        length += straight_distance(original, entry, *right);
    }
    return length;
}

}  // namespace costprof::build
