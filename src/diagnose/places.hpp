#pragma once

// Which frames of a failure are the contract's own, and how sure their lines are.

#include <span>
#include <string_view>

#include "diagnose/diagnosis.hpp"

namespace costprof::diagnose {

/// The innermost frame that is not a library's; null if there is none.
const symbols::SourceFrame* own_frame(const symbols::InlineStack& inline_stack);

/// Drops the innermost Wasm frames for which the test holds, but never a contract's last.
template <typename Test>
void drop_innermost_while(const SymbolizedRecord& symbolized, Stack& stack, Test test) {
    while (stack.size() > 1 && symbolized.is_wasm(stack.back().node) &&
           !symbolized.is_entry(stack.back().node) && test(stack.back())) {
        stack.pop_back();
    }
}

/// A frame of the stack, by its place in both lists.
struct Position {
    size_t activation = 0;
    size_t frame = 0;
};

/// The failing contract's innermost frame of its own.
std::optional<Position> find_culprit(const SymbolizedRecord& symbolized, const Stack& stack);

/// The frames inside the culprit's line, outermost first. Without one, all of that contract.
symbols::InlineStack frames_below_culprit(const SymbolizedRecord& symbolized, const Stack& stack);

/// The text of the frame's file, if its line is known and the file is here.
const std::string* source_of(SymbolizedRecord& symbolized, record::NodeId node,
                             const symbols::SourceFrame& frame);

void add_doubt(Diagnosis& found, std::string_view doubt);

/// Says so if an optimiser left the origin of the instruction open, and lists the other lines.
void add_merged_origins(SymbolizedRecord& symbolized, const Activation& at, Diagnosis& found);

}  // namespace costprof::diagnose
