#include "diagnose/diagnosis.hpp"

#include <fmt/core.h>

#include <ranges>

#include "diagnose/causes.hpp"
#include "diagnose/panic.hpp"
#include "diagnose/places.hpp"
#include "diagnose/returned_error.hpp"
#include "diagnose/trap_message.hpp"
#include "diagnose/twin/twin_failure.hpp"
#include "wasm/instructions.hpp"

namespace costprof::diagnose {
namespace {

using record::FailureKind;

/// Drops the host call with which a contract reports its own failure, since it is not the cause.
void drop_raising_call(const SymbolizedRecord& symbolized, Stack& stack) {
    if (stack.empty() || symbolized.node(stack.back().node).kind != record::NodeKind::host) return;
    const std::string& name = symbolized.node(stack.back().node).name;
    if (name == "fail_with_error" || name == "trap" || name == "ic0.trap") stack.pop_back();
}

/// Even when the failing instruction is known, an optimiser may have merged several lines into it.
void add_doubt_if_merged(SymbolizedRecord& symbolized, Diagnosis& found) {
    for (const Activation& frame : found.stack | std::views::reverse) {
        const symbols::SourceFrame* own = own_frame(frame.inline_stack);
        if (own == nullptr) continue;
        if (own->line != 0) add_merged_origins(symbolized, frame, found);
        return;
    }
}

/// Fuel is often charged at an instruction that has no line, such as `loop`. The charge pays for
/// the code that follows, so use that code's line.
void move_to_charged_code(SymbolizedRecord& symbolized, Stack& stack) {
    if (stack.empty() || !symbolized.is_wasm(stack.back().node)) return;
    const auto has_line = [](const symbols::InlineStack& inline_stack) {
        const symbols::SourceFrame* own = own_frame(inline_stack);
        return own == nullptr || own->line != 0;
    };
    Activation& site = stack.back();
    if (has_line(site.inline_stack)) return;
    wasm::InstructionReader body(symbolized.symbols(site.node).module(),
                                 symbolized.node(site.node).function);
    while (!body.done()) {
        const wasm::Instruction& instruction = body.next();
        if (instruction.offset <= site.offset) continue;
        if (const symbols::InlineStack& inline_stack =
                symbolized.inline_stack(site.node, instruction.offset);
            has_line(inline_stack)) {
            site.inline_stack = inline_stack;
            return;
        }
        if (instruction.opcode == wasm::Opcode::end) return;
    }
}

Diagnosis label_and_line(SymbolizedRecord& symbolized, const record::Failure& failure) {
    Diagnosis found{.message = failure.message, .stack = resolve_stack(symbolized, failure)};
    drop_raising_call(symbolized, found.stack);
    const bool ends_in_twin =
        !found.stack.empty() && symbolized.node(found.stack.back().node).in_twin;
    switch (failure.kind) {
        case FailureKind::unreachable:
            if (ends_in_twin) {
                explain_twin_panic(symbolized, failure.twins.back().panic, found);
            } else {
                explain_panic(symbolized, found);
            }
            return found;
        case FailureKind::explicit_trap:
            explain_trap_message(symbolized, found);
            return found;
        case FailureKind::trap:
            found.label = fmt::format("[TRAP: {}]", failure.name);
            if (failure.name == "StackOverflow") found.limit = "call_depth";
            break;
        case FailureKind::cpu_limit:
        case FailureKind::memory_limit:
            found.label = "[TRAP: BudgetExhausted]";
            found.limit = failure.kind == FailureKind::cpu_limit ? "cpu" : "memory";
            if (failure.kind == FailureKind::cpu_limit)
                move_to_charged_code(symbolized, found.stack);
            break;
        case FailureKind::call_depth:
            found.label = "[TRAP: StackOverflow]";
            found.limit = "call_depth";
            break;
        case FailureKind::contract_error:
            found.label = fmt::format("[ERROR: {}]", failure.name);
            if (ends_in_twin || failure.stack.empty() ||
                !symbolized.is_entry(failure.stack.back().node))
                break;
            place_returned_error(symbolized, failure.name.substr(failure.name.rfind(' ') + 1),
                                 found);
            return found;
        case FailureKind::host_error:
            found.label = fmt::format("[ERROR: {}]", failure.name);
            break;
        case FailureKind::interrupted:
            found.label = "[STOPPED: Interrupted]";
            break;
    }
    add_doubt_if_merged(symbolized, found);
    return found;
}

}  // namespace

Diagnosis diagnose(SymbolizedRecord& symbolized, const record::Failure& failure) {
    Diagnosis found = label_and_line(symbolized, failure);
    add_cause(symbolized, failure, found);
    borrow_variables(symbolized, failure, found.stack);
    return found;
}

}  // namespace costprof::diagnose
