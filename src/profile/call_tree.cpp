#include "profile/call_tree.hpp"

#include <unordered_map>

namespace costprof::profile {

std::vector<Amounts> inclusive_amounts(const Profile& profile) {
    std::vector<Amounts> totals(profile.stacks.size());
    for (size_t id = totals.size(); id-- > 0;) {
        totals[id] += self_amounts(profile.stacks[id]);
        if (id != root_stack) totals[profile.stacks[id].parent] += totals[id];
    }
    return totals;
}

CallTree call_tree(const Profile& profile) {
    const std::vector<Amounts> totals = inclusive_amounts(profile);
    const Stack& root = profile.stacks[root_stack];
    CallTree tree{{{.frame = root.frame, .self = self_amounts(root)}}, {0}};
    std::vector<uint64_t> max_site_cpu{0};
    std::unordered_map<uint64_t, uint32_t> children;
    for (size_t id = 1; id < profile.stacks.size(); ++id) {
        const Stack& stack = profile.stacks[id];
        const uint32_t parent = tree.node_of_stack[stack.parent];
        const auto [child, is_new] = children.try_emplace(uint64_t{parent} << 32 | stack.frame,
                                                          static_cast<uint32_t>(tree.nodes.size()));
        if (is_new) {
            tree.nodes.push_back({parent, stack.frame});
            max_site_cpu.push_back(0);
        }
        CallTree::Node& node = tree.nodes[child->second];
        node.self += self_amounts(stack);
        node.calls += stack.calls;
        if (is_new || totals[id].cpu > max_site_cpu[child->second]) {
            max_site_cpu[child->second] = totals[id].cpu;
            node.called_at = profile.stacks[stack.parent].at;
        }
        tree.node_of_stack.push_back(child->second);
    }
    return tree;
}

}  // namespace costprof::profile
