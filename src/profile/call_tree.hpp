#pragma once

#include <vector>

#include "profile/metric.hpp"
#include "profile/profile.hpp"

namespace costprof::profile {

/// The stacks without their lines: siblings of one frame are one node, as a flamegraph shows them.
struct CallTree {
    struct Node {
        uint32_t parent = 0;
        FrameId frame = 0;
        Amounts self;
        uint64_t calls = 0;
        /// The call site that accounts for most of its CPU cost.
        Location called_at;
    };

    /// The first is the root; parents come before their children.
    std::vector<Node> nodes;
    std::vector<uint32_t> node_of_stack;
};

CallTree call_tree(const Profile& profile);

/// For each stack, its own amounts plus those of everything that it called.
std::vector<Amounts> inclusive_amounts(const Profile& profile);

}  // namespace costprof::profile
