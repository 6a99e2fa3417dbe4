#pragma once

// Works out a failure's label and source line from the call stack at the time of the failure.

#include <string>
#include <vector>

#include "diagnose/symbolized_record.hpp"

namespace costprof::diagnose {

/// A frame of the call stack. `inline_stack` is empty unless it is a Wasm function.
struct Activation {
    record::NodeId node = record::root_node;
    record::CodeOffset offset = record::no_offset;
    record::CodeOffset last_branch = record::no_offset;
    symbols::InlineStack inline_stack;
};

using Stack = std::vector<Activation>;

struct Candidate {
    record::NodeId node = record::root_node;
    symbols::SourceFrame frame;
};

struct Diagnosis {
    /// "[PANIC: Overflow]".
    std::string label;
    std::string message;
    /// Why the label or the line is not certain; empty if both are.
    std::string doubt;
    /// "cpu", "memory" or "call_depth", if a limit ended the run.
    std::string limit;
    /// Outermost first. It ends at the cause, without the helper functions that raise the failure.
    Stack stack;
    /// Other source positions that may be the cause.
    std::vector<Candidate> candidates;
};

Diagnosis diagnose(SymbolizedRecord& symbolized, const record::Failure& failure);

}  // namespace costprof::diagnose
