#pragma once

// What is known of one optimised function's state while it is being traced.

#include <algorithm>
#include <set>
#include <vector>

#include "build/tracing/listing.hpp"

namespace costprof::build {

/// Instructions of the original module, innermost first: an instruction, then the inlined calls to
/// it.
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
    /// By instruction of `shipped`: the original instruction that Binaryen names for it, or
    /// `no_instruction`.
    const std::vector<InstructionId>& sources;
    /// By instruction of `shipped`; filled in order.
    std::vector<Lineage>& lineages;
    /// The original instructions that live on in this function as what they were.
    std::set<InstructionId> kept;
};

/// `path` with another instruction of the same function in front.
inline Path with_innermost(Path path, InstructionId instruction) {
    path.front() = instruction;
    return path;
}

}  // namespace costprof::build
