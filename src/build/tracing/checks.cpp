#include "build/tracing/checks.hpp"

#include <map>
#include <optional>

namespace costprof::build {
namespace {

using wasm::Opcode;

/// The read into which the value of a `local.set` was moved, if it was.
StepId vanished_read(const Descent& descent, StepId set) {
    const Listing& original = descent.original;
    for (StepId id = set + 1; id < original.bodies[original[set].function].past; ++id) {
        if (original[id].opcode == Opcode::local_get && original[id].index == original[set].index) {
            return descent.kept.contains(id) ? no_step : id;
        }
    }
    return no_step;
}

/// Follows an original instruction's value to the check that it decided.
std::optional<Path> check_fed_by(const Descent& descent, Path path) {
    const Listing& original = descent.original;
    while (path.front() != no_step) {
        const Step& step = original[path.front()];
        if (step.is_check()) return path;
        const bool returns = step.opcode == Opcode::return_ ||
                             path.front() + 1 == original.bodies[step.function].past;
        if (returns) {
            if (path.size() == 1) break;
            path.erase(path.begin());
        } else if (step.opcode == Opcode::local_set) {
            path.front() = vanished_read(descent, path.front());
        } else if (step.consumer != no_step && original[step.consumer].is_call() &&
                   !descent.kept.contains(step.consumer)) {
            break;  // It became the argument of an inlined call.
        } else {
            path.front() = step.consumer;
        }
    }
    return std::nullopt;
}

/// All that a step's operands are computed from, in order of execution.
std::set<StepId> operand_tree(const Listing& listing, StepId root) {
    std::set<StepId> tree;
    std::vector<StepId> pending = listing[root].operands;
    while (!pending.empty()) {
        const StepId id = pending.back();
        pending.pop_back();
        if (!tree.insert(id).second) continue;
        pending.insert(pending.end(), listing[id].operands.begin(), listing[id].operands.end());
    }
    return tree;
}

/// How many conditions Binaryen's own operators join at the top of this one.
size_t joined_conditions(const Descent& descent, StepId id) {
    const Step& step = descent.shipped[id];
    if (step.opcode == Opcode::i32_eqz && !step.operands.empty()) {
        return joined_conditions(descent, step.operands.front());
    }
    const bool joins = step.opcode == Opcode::i32_or || step.opcode == Opcode::select;
    if (!joins || descent.sources[id] != no_step) return step.opcode == Opcode::i32_const ? 0 : 1;
    size_t count = 0;
    for (const StepId operand : step.operands) count += joined_conditions(descent, operand);
    return count;
}

/// Equal for two instructions that differ in nothing but their locals and labels.
std::vector<uint64_t> head_of(const Step& step) {
    return {static_cast<uint64_t>(step.opcode), step.is_call() ? step.index : step.value};
}

/// Equal for two statements that differ in nothing but their locals and labels.
std::vector<uint64_t> shape_of(const Listing& listing, StepId root) {
    std::set<StepId> tree = operand_tree(listing, root);
    tree.insert(root);
    std::vector<uint64_t> shape;
    for (const StepId id : tree) std::ranges::copy(head_of(listing[id]), std::back_inserter(shape));
    return shape;
}

/// Binaryen turns `c ? f(a) : f(b)` into `f(c ? a : b)`.
bool was_hoisted_from_arms(const Descent& descent, StepId step) {
    return std::ranges::any_of(descent.shipped[step].operands, [&](StepId operand) {
        const Opcode opcode = descent.shipped[operand].opcode;
        const StepId source = descent.sources[operand];
        return (opcode == Opcode::select || opcode == Opcode::end) &&
               (source == no_step || descent.original[source].opcode != opcode);
    });
}

/// Whether a run can end at this step, or because of it.
bool can_fail(const Step& step) {
    const std::string_view text = wasm::info(step.opcode).text;
    return step.is_check() || step.is_call() || wasm::info(step.opcode).access_width() > 0 ||
           text.find(".div") != std::string_view::npos ||
           text.find(".rem") != std::string_view::npos;
}

}  // namespace

Lineage lineage_of_check(const Descent& descent, StepId check) {
    const StepId own = descent.sources[check];
    Lineage lineage;
    for (const StepId part : operand_tree(descent.shipped, check)) {
        if (descent.sources[part] == no_step) continue;
        for (const Path& path : descent.lineages[part].paths) {
            const std::optional<Path> fed = check_fed_by(descent, path);
            if (fed && (fed->front() == own || !descent.kept.contains(fed->front()))) {
                lineage.add(*fed);
                lineage.guessed |= descent.lineages[part].guessed;
            }
        }
    }
    if (descent.kept.contains(own)) {
        for (const Path& path : descent.lineages[check].paths) lineage.add(path);
    }
    for (const StepId condition : descent.shipped[check].operands) {
        lineage.guessed |= lineage.paths.size() < joined_conditions(descent, condition);
    }
    return lineage;
}

void add_folded_code(Descent& descent) {
    const Listing& original = descent.original;
    std::set<StepId> traced;
    std::set<uint32_t> functions;
    std::multimap<std::vector<uint64_t>, StepId> survivors;
    for (const StepId step : descent.body.steps()) {
        const std::vector<Path>& paths = descent.lineages[step].paths;
        for (const Path& path : paths) traced.insert(path.begin(), path.end());
        if (!can_fail(descent.shipped[step])) continue;
        const bool hoisted = was_hoisted_from_arms(descent, step);
        for (const Path& path : paths) {
            functions.insert(original[path.front()].function);
            survivors.emplace(
                hoisted ? head_of(original[path.front()]) : shape_of(original, path.front()), step);
        }
    }
    for (const uint32_t function : functions) {
        for (const StepId lost : original.bodies[function].steps()) {
            if (traced.contains(lost) || !can_fail(original[lost])) continue;
            for (const auto& shape : {shape_of(original, lost), head_of(original[lost])}) {
                const auto [first, past] = survivors.equal_range(shape);
                for (auto twin = first; twin != past; ++twin) {
                    Lineage& lineage = descent.lineages[twin->second];
                    const Path path = lineage.paths.front();
                    if (original[path.front()].function == function)
                        lineage.add(beside(path, lost));
                }
            }
        }
    }
}

}  // namespace costprof::build
