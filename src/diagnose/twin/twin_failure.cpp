#include "diagnose/twin/twin_failure.hpp"

#include <algorithm>
#include <iterator>
#include <ranges>

#include "diagnose/places.hpp"
#include "diagnose/trap_message.hpp"
#include "diagnose/twin/source_tree.hpp"

namespace costprof::diagnose {

namespace {

Stack twin_activations(SymbolizedRecord& symbolized, const record::TwinStack& twin,
                       record::CodeOffset shipped_offset) {
    Stack stack;
    for (const auto& [at, variables] : twin.frames) {
        stack.push_back({.node = at.node,
                         .offset = shipped_offset,
                         .inline_stack = symbolized.inline_stack(at.node, at.offset),
                         .variables = {variables.begin(), variables.end()}});
    }
    return stack;
}

std::optional<Panic> kind_of_panic(SymbolizedRecord& symbolized, const Stack& stack,
                                   const std::string& text) {
    const symbols::InlineStack below = frames_below_culprit(symbolized, stack);
    // An SDK's wrapper can only fail while it converts an argument.
    if (!find_culprit(symbolized, stack) && !below.empty() &&
        below.front().function->wraps_method) {
        return Panic::bad_argument;
    }
    const std::optional<Panic> written = kind_of_code(symbolized, stack);
    const bool may_have_any_text = written == Panic::bad_argument || written == Panic::unwrap ||
                                   written == Panic::assertion || written == Panic::explicit_panic;
    // A macro's position is also that of the checks in its arguments.
    const std::optional<Panic> told = read_trap_message(text).kind;
    const bool is_check =
        text.starts_with("attempt to ") || text.starts_with("index out of bounds: ");
    if (told && (is_check || !may_have_any_text)) return told;
    return written || text.empty() ? written : Panic::explicit_panic;
}

}  // namespace

Stack resolve_stack(SymbolizedRecord& symbolized, const record::Failure& failure) {
    Stack stack;
    for (auto frame = failure.stack.begin(); frame != failure.stack.end(); ++frame) {
        if (symbolized.is_wasm(frame->node)) {
            stack.push_back({frame->node, frame->offset, frame->last_branch,
                             symbolized.inline_stack(frame->node, frame->offset)});
        } else if (symbolized.node(frame->node).kind != record::NodeKind::site) {
            stack.push_back({frame->node});
        }
        const auto twin = std::ranges::find(failure.twins, frame->node, &record::TwinStack::site);
        if (twin == failure.twins.end() || twin->frames.empty()) continue;
        while (frame + 1 != failure.stack.end() && symbolized.is_wasm(frame[1].node)) ++frame;
        std::ranges::move(twin_activations(symbolized, *twin, frame->offset),
                          std::back_inserter(stack));
    }
    return stack;
}

void explain_twin_panic(SymbolizedRecord& symbolized, const std::string& text, Diagnosis& found) {
    cut_at_panic_helper(symbolized, found.stack);
    const std::optional<Panic> kind = kind_of_panic(symbolized, found.stack, text);
    found.label = kind ? label_of(*kind) : "[TRAP: Unreachable]";
    found.message = text.empty() && kind ? describe(*kind) : text;
}

void borrow_variables(SymbolizedRecord& symbolized, const record::Failure& failure, Stack& stack) {
    if (failure.twins.empty() || failure.twins.front().site != record::root_node) return;
    std::vector<std::pair<FunctionKey, std::span<const record::Variable>>> lent;
    for (const Activation& frame : twin_activations(symbolized, failure.twins.front(), 0)) {
        for (size_t depth = 0; depth < frame.variables.size(); ++depth) {
            lent.emplace_back(key_of(*frame.inline_stack[depth].function), frame.variables[depth]);
        }
    }
    // From the innermost frame, since the optimiser may have made a loop of a recursion.
    auto next = lent.rbegin();
    for (Activation& frame : stack | std::views::reverse) {
        frame.variables.resize(frame.inline_stack.size());
        for (size_t depth = frame.inline_stack.size(); depth-- > 0;) {
            if (!frame.inline_stack[depth].is_own()) continue;
            const FunctionKey key = key_of(*frame.inline_stack[depth].function);
            const auto same =
                std::find_if(next, lent.rend(), [&](const auto& it) { return it.first == key; });
            if (same == lent.rend()) continue;
            frame.variables[depth] = same->second;
            next = same + 1;
        }
    }
}

}  // namespace costprof::diagnose
