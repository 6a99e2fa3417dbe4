#pragma once

// The loop or recursion in which a budget went. That is where the cost piled up, which need not be
// where the last instruction fell.

#include <optional>

#include "diagnose/diagnosis.hpp"

namespace costprof::diagnose {

struct Runaway {
    bool recursion = false;
    /// The node, and the part of its function, whose cost and calls lie inside.
    record::NodeId node = record::root_node;
    record::CodeOffset begin = record::no_offset;
    record::CodeOffset end = record::no_offset;
    /// The frames of that function that are around it; the last stands at its first line.
    symbols::InlineStack around;
    /// The contract's own frame that stands for it: the loop's head, or the recursive call.
    symbols::SourceFrame at;
    /// Iterations, or recursive calls.
    uint64_t iterations = 0;
    /// With all that it called.
    record::Cost cost;
    /// Whether the run was still inside it when it stopped.
    bool active = false;
};

/// Nothing unless a limit or Ctrl-C ended the run, and a loop or recursion is to blame.
std::optional<Runaway> find_runaway(SymbolizedRecord& symbolized, const record::Failure& failure,
                                    const Diagnosis& diagnosis);

}  // namespace costprof::diagnose
