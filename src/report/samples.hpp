#pragma once

// Folded stacks, pprof and speedscope all list each stack in full, from its root.

#include <algorithm>
#include <cstdint>
#include <vector>

#include "support/error.hpp"

namespace costprof::report {

/// Calls `visit(id, path)` for each node that is `wanted`, with the ids from the root down to it.
/// Parents come before their children in `nodes`.
template <typename Node>
void for_each_path(const std::vector<Node>& nodes, auto wanted, auto visit) {
    // The output is quadratic in the depth, so even a small profile could exhaust memory.
    constexpr uint64_t most_frames = 50'000'000;
    std::vector<uint32_t> lengths(nodes.size(), 1);
    uint64_t frames = 0;
    for (uint32_t id = 1; id < nodes.size(); ++id) {
        lengths[id] += lengths[nodes[id].parent];
        if (wanted(id)) frames += lengths[id];
    }
    if (frames > most_frames) {
        throw InputError(
            "the stacks are too many and too deep to spell out one by one; write the profile as "
            ".html, .svg or .json");
    }
    std::vector<uint32_t> path;
    for (uint32_t id = 0; id < nodes.size(); ++id) {
        if (!wanted(id)) continue;
        path.assign(1, id);
        while (path.back() != 0) path.push_back(nodes[path.back()].parent);
        std::ranges::reverse(path);
        visit(id, path);
    }
}

}  // namespace costprof::report
