#pragma once

// Binaryen tells where an inlined instruction was, but not through which call it came. The calls
// that vanished are the candidates, and the flow of control picks among them.

#include <map>

#include "build/tracing/lineage.hpp"

namespace costprof::build {

class InlinedCalls {
public:
    /// `survives` tells, by original function, whether the optimised module still has it.
    InlinedCalls(const TraceState& state, const std::vector<bool>& survives);

    /// The lineage of a instruction that has a source. Those of the instructions before it must be
    /// known.
    Lineage lineage_of(InstructionId instruction);

private:
    /// Each way by which the original instruction, or one merged with it, may have come here.
    [[nodiscard]] std::vector<Path> paths_to(InstructionId source) const;
    [[nodiscard]] std::vector<Path> paths_before(InstructionId instruction) const;
    [[nodiscard]] size_t distance(const Path& from, const Path& to) const;

    const TraceState& m_state;
    /// By original function: each chain of vanished calls that leads to it, innermost first.
    std::map<uint32_t, std::vector<Path>> m_chains;
    /// An instruction is copied once for each call, so a path that is taken is no candidate.
    std::set<Path> m_taken;
};

}  // namespace costprof::build
