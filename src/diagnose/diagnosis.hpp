#pragma once

// A frozen stack becomes a label and a true line.

#include <string>
#include <vector>

#include "diagnose/symbolized_record.hpp"

namespace costprof::diagnose {

/// A frame of the frozen stack. A native one has no chain.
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
    /// Outermost first. It ends where the failure arose, without the functions that only raise it.
    Stack stack;
    /// Other places that may be the true one.
    std::vector<Candidate> candidates;
};

Diagnosis diagnose(SymbolizedRecord& symbolized, const record::Failure& failure);

}  // namespace costprof::diagnose
