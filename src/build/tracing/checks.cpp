#include "build/tracing/checks.hpp"

#include <map>
#include <optional>

namespace costprof::build {
namespace {

using wasm::Opcode;

/// The `local.get` that Binaryen replaced with the value of this `local.set`, or `no_instruction`.
InstructionId removed_read(const TraceState& state, InstructionId set) {
    const Listing& original = state.original;
    for (InstructionId id = set + 1; id < original.bodies[original[set].function].past; ++id) {
        if (original[id].opcode == Opcode::local_get && original[id].index == original[set].index) {
            return state.kept.contains(id) ? no_instruction : id;
        }
    }
    return no_instruction;
}

/// Follows an original instruction's result to the check that tests it.
std::optional<Path> check_fed_by(const TraceState& state, Path path) {
    const Listing& original = state.original;
    while (path.front() != no_instruction) {
        const ListedInstruction& instruction = original[path.front()];
        if (instruction.is_check()) return path;
        const bool returns = instruction.opcode == Opcode::return_ ||
                             path.front() + 1 == original.bodies[instruction.function].past;
        if (returns) {
            if (path.size() == 1) break;
            path.erase(path.begin());
        } else if (instruction.opcode == Opcode::local_set) {
            path.front() = removed_read(state, path.front());
        } else if (instruction.consumer != no_instruction &&
                   original[instruction.consumer].is_call() &&
                   !state.kept.contains(instruction.consumer)) {
            break;  // It became the argument of an inlined call.
        } else {
            path.front() = instruction.consumer;
        }
    }
    return std::nullopt;
}

/// The instructions that compute the operands of `root`, in execution order.
std::set<InstructionId> operand_tree(const Listing& listing, InstructionId root) {
    std::set<InstructionId> tree;
    std::vector<InstructionId> pending = listing[root].operands;
    while (!pending.empty()) {
        const InstructionId id = pending.back();
        pending.pop_back();
        if (!tree.insert(id).second) continue;
        pending.insert(pending.end(), listing[id].operands.begin(), listing[id].operands.end());
    }
    return tree;
}

/// Counts the conditions that Binaryen combined into this one with its own `or` and `select`.
size_t joined_conditions(const TraceState& state, InstructionId id) {
    const ListedInstruction& instruction = state.shipped[id];
    if (instruction.opcode == Opcode::i32_eqz && !instruction.operands.empty()) {
        return joined_conditions(state, instruction.operands.front());
    }
    const bool joins = instruction.opcode == Opcode::i32_or || instruction.opcode == Opcode::select;
    if (!joins || state.sources[id] != no_instruction)
        return instruction.opcode == Opcode::i32_const ? 0 : 1;
    size_t count = 0;
    for (const InstructionId operand : instruction.operands)
        count += joined_conditions(state, operand);
    return count;
}

/// A key for comparing instructions that ignores their locals and labels.
std::vector<uint64_t> head_of(const ListedInstruction& instruction) {
    return {static_cast<uint64_t>(instruction.opcode),
            instruction.is_call() ? instruction.index : instruction.value};
}

/// A key for comparing statements that ignores their locals and labels.
std::vector<uint64_t> shape_of(const Listing& listing, InstructionId root) {
    std::set<InstructionId> tree = operand_tree(listing, root);
    tree.insert(root);
    std::vector<uint64_t> shape;
    for (const InstructionId id : tree)
        std::ranges::copy(head_of(listing[id]), std::back_inserter(shape));
    return shape;
}

/// Binaryen turns `c ? f(a) : f(b)` into `f(c ? a : b)`.
bool was_hoisted_from_arms(const TraceState& state, InstructionId instruction) {
    return std::ranges::any_of(state.shipped[instruction].operands, [&](InstructionId operand) {
        const Opcode opcode = state.shipped[operand].opcode;
        const InstructionId source = state.sources[operand];
        return (opcode == Opcode::select || opcode == Opcode::end) &&
               (source == no_instruction || state.original[source].opcode != opcode);
    });
}

/// Whether a run can end at this instruction, or because of it.
bool can_fail(const ListedInstruction& instruction) {
    const std::string_view text = wasm::info(instruction.opcode).text;
    return instruction.is_check() || instruction.is_call() ||
           wasm::info(instruction.opcode).access_width() > 0 ||
           text.find(".div") != std::string_view::npos ||
           text.find(".rem") != std::string_view::npos;
}

}  // namespace

Lineage lineage_of_check(const TraceState& state, InstructionId check) {
    const InstructionId own = state.sources[check];
    Lineage lineage;
    for (const InstructionId part : operand_tree(state.shipped, check)) {
        if (state.sources[part] == no_instruction) continue;
        for (const Path& path : state.lineages[part].paths) {
            const std::optional<Path> fed = check_fed_by(state, path);
            if (fed && (fed->front() == own || !state.kept.contains(fed->front()))) {
                lineage.add(*fed);
                lineage.guessed |= state.lineages[part].guessed;
            }
        }
    }
    if (state.kept.contains(own)) {
        for (const Path& path : state.lineages[check].paths) lineage.add(path);
    }
    for (const InstructionId condition : state.shipped[check].operands) {
        lineage.guessed |= lineage.paths.size() < joined_conditions(state, condition);
    }
    return lineage;
}

void add_folded_code(TraceState& state) {
    const Listing& original = state.original;
    std::set<InstructionId> traced;
    std::set<uint32_t> functions;
    std::multimap<std::vector<uint64_t>, InstructionId> survivors;
    for (const InstructionId instruction : state.body.instructions()) {
        const std::vector<Path>& paths = state.lineages[instruction].paths;
        for (const Path& path : paths) traced.insert(path.begin(), path.end());
        if (!can_fail(state.shipped[instruction])) continue;
        const bool hoisted = was_hoisted_from_arms(state, instruction);
        for (const Path& path : paths) {
            functions.insert(original[path.front()].function);
            survivors.emplace(
                hoisted ? head_of(original[path.front()]) : shape_of(original, path.front()),
                instruction);
        }
    }
    for (const uint32_t function : functions) {
        for (const InstructionId lost : original.bodies[function].instructions()) {
            if (traced.contains(lost) || !can_fail(original[lost])) continue;
            for (const auto& shape : {shape_of(original, lost), head_of(original[lost])}) {
                const auto [first, past] = survivors.equal_range(shape);
                for (auto survivor = first; survivor != past; ++survivor) {
                    Lineage& lineage = state.lineages[survivor->second];
                    const Path path = lineage.paths.front();
                    if (original[path.front()].function == function)
                        lineage.add(with_innermost(path, lost));
                }
            }
        }
    }
}

}  // namespace costprof::build
