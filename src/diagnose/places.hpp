#pragma once

// Finds the contract's own frames in a failure's stack, and says how certain their lines are.

#include <span>
#include <string_view>

#include "diagnose/diagnosis.hpp"

namespace costprof::diagnose {

/// The innermost frame that is not a library's; null if there is none.
const symbols::SourceFrame* own_frame(const symbols::InlineStack& inline_stack);

/// Drops innermost Wasm frames while the test holds, but never a contract's entry frame.
template <typename Test>
void drop_innermost_while(const SymbolizedRecord& symbolized, Stack& stack, Test test) {
    while (stack.size() > 1 && symbolized.is_wasm(stack.back().node) &&
           !symbolized.is_entry(stack.back().node) && test(stack.back())) {
        stack.pop_back();
    }
}

/// Cuts the stack at the outermost panic helper of the failing contract, which also drops any panic
/// hook that it called.
void cut_at_panic_helper(const SymbolizedRecord& symbolized, Stack& stack);

/// An index into a `Stack`, and one into that activation's inline stack.
struct Position {
    size_t activation = 0;
    size_t frame = 0;
};

/// The culprit is the failing contract's innermost frame that is not a library's.
std::optional<Position> find_culprit(const SymbolizedRecord& symbolized, const Stack& stack);

/// The frames that the culprit called, outermost first. Without a culprit, all frames of the
/// failing contract.
symbols::InlineStack frames_below_culprit(const SymbolizedRecord& symbolized, const Stack& stack);

/// The text of the frame's file; null if its line is not known or the file is not found.
const std::string* source_of(SymbolizedRecord& symbolized, record::NodeId node,
                             const symbols::SourceFrame& frame);

void add_doubt(Diagnosis& found, std::string_view doubt);

/// If an optimiser made the instruction's line uncertain, adds a doubt and the other possible
/// lines.
void add_merged_origins(SymbolizedRecord& symbolized, const Activation& at, Diagnosis& found);

}  // namespace costprof::diagnose
