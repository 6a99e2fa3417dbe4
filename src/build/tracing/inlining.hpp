#pragma once

// Binaryen's source map says where an inlined instruction came from, but not through which call.
// The candidates are the calls that disappeared, and control flow decides between them.

#include <map>

#include "build/tracing/lineage.hpp"

namespace costprof::build {

class InlinedCalls {
public:
    /// `survives` tells, by original function, whether the optimised module still has it.
    InlinedCalls(const TraceState& state, const std::vector<bool>& survives);

    /// `instruction` must have a source, and the instructions before it must be traced already.
    Lineage lineage_of(InstructionId instruction);

private:
    /// Every chain of inlined calls that could have brought `source`, or an instruction merged with
    /// it, into this function.
    [[nodiscard]] std::vector<Path> paths_to(InstructionId source) const;
    [[nodiscard]] std::vector<Path> paths_before(InstructionId instruction) const;
    [[nodiscard]] size_t distance(const Path& from, const Path& to) const;

    const TraceState& m_state;
    /// By original function: each chain of removed calls that leads to it, innermost first.
    std::map<uint32_t, std::vector<Path>> m_chains;
    /// Paths already assigned. Inlining copies an instruction once per call, so none is used twice.
    std::set<Path> m_taken;
};

}  // namespace costprof::build
