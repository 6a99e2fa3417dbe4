#pragma once

// The state kept while one optimised function is traced back to the original module.

#include <algorithm>
#include <set>
#include <vector>

#include "build/tracing/listing.hpp"

namespace costprof::build {

/// An instruction of the original module, then the inlined calls that led to it, innermost first.
using Path = std::vector<InstructionId>;

struct Lineage {
    /// The likeliest first; none if nothing is known.
    std::vector<Path> paths;
    /// There may be a path that is not listed.
    bool guessed = false;

    void add(const Path& path) {
        if (std::ranges::find(paths, path) == paths.end()) paths.push_back(path);
    }
};

struct TraceState {
    const Listing& original;
    const Listing& shipped;
    /// The optimised function, and the index of the original one that it is named after.
    Body body;
    uint32_t ancestor = 0;
    /// By instruction of `shipped`: its original according to the source map, or `no_instruction`.
    const std::vector<InstructionId>& sources;
    /// By instruction of `shipped`; filled in order.
    std::vector<Lineage>& lineages;
    /// The original instructions that survive here with the same opcode, or still as a check.
    std::set<InstructionId> kept;
};

/// `path` with its innermost instruction replaced by another of the same function.
inline Path with_innermost(Path path, InstructionId instruction) {
    path.front() = instruction;
    return path;
}

}  // namespace costprof::build
