#pragma once

// Finds the runaway: the loop or recursion that used up the budget. The last instruction to run
// need not be inside it.

#include <algorithm>
#include <optional>
#include <vector>

#include "diagnose/diagnosis.hpp"

namespace costprof::diagnose {

struct Runaway {
    bool recursion = false;
    record::NodeId node = record::root_node;
    /// A loop's instructions in that node's function, in order, from the `loop` on.
    std::vector<record::CodeOffset> body;
    /// The inline stack around it, with the innermost frame at its first line.
    symbols::InlineStack around;
    /// The contract's own line to report: the loop's head, or the recursive call.
    symbols::SourceFrame at;
    /// Iterations, or recursive calls.
    uint64_t iterations = 0;
    /// Including everything that it called.
    record::Cost cost;
    /// Whether the run was still inside it when it stopped.
    bool active = false;

    [[nodiscard]] bool holds(record::NodeId id, record::CodeOffset offset) const {
        return id == node && (recursion || std::ranges::binary_search(body, offset));
    }
};

/// Nothing unless a limit or Ctrl-C ended the run, and a loop or recursion is to blame.
std::optional<Runaway> find_runaway(SymbolizedRecord& symbolized, const record::Failure& failure,
                                    const Diagnosis& diagnosis);

}  // namespace costprof::diagnose
