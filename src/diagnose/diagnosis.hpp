#pragma once

// Works out a failure's label and source line from the call stack at the time of the failure.

#include <string>
#include <vector>

#include "diagnose/activation.hpp"
#include "diagnose/symbolized_record.hpp"

namespace costprof::diagnose {

struct Candidate {
    record::NodeId node = record::root_node;
    symbols::SourceFrame frame;
};

struct Diagnosis {
    /// "[PANIC: Overflow]".
    std::string label;
    std::string message;
    /// The key or the value that it came from.
    std::vector<std::string> details;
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
