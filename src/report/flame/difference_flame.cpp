#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "profile/difference.hpp"
#include "report/flame/flame.hpp"
#include "report/wording.hpp"
#include "support/text.hpp"

namespace costprof::report {
namespace {

/// A frame's costs in one of the two profiles.
struct SideCosts {
    bool ran = false;
    uint64_t self = 0;
    uint64_t total = 0;
};

/// The stacks of both profiles in one tree, matched by names that are stable across builds.
class MergedTree {
public:
    struct Node {
        uint32_t parent = 0;
        std::string name;
        SideCosts base;
        SideCosts next;
    };

    uint32_t child(uint32_t parent, const std::string& name) {
        const auto [entry, is_new] =
            m_children.try_emplace({parent, name}, static_cast<uint32_t>(m_nodes.size()));
        if (is_new) m_nodes.push_back({parent, name});
        return entry->second;
    }

    void add(uint32_t root, const profile::Profile& profile, Metric metric,
             SideCosts Node::* side) {
        std::vector<std::string> names;
        names.reserve(profile.frames.size());
        for (const profile::Frame& frame : profile.frames)
            names.push_back(profile::stable_name(frame));
        std::vector<uint32_t> node_of;
        for (const profile::Stack& stack : profile.stacks) {
            node_of.push_back(node_of.empty() ? root
                                              : child(node_of[stack.parent], names[stack.frame]));
            SideCosts& costs = m_nodes[node_of.back()].*side;
            costs.ran = true;
            costs.self += profile::self_amounts(stack)[metric];
        }
    }

    std::vector<Node> take_with_totals() {
        for (size_t id = m_nodes.size(); id-- > 0;) {
            for (const auto side : {&Node::base, &Node::next}) {
                SideCosts& costs = m_nodes[id].*side;
                costs.total += costs.self;
                if (id != 0) (m_nodes[m_nodes[id].parent].*side).total += costs.total;
            }
        }
        return std::move(m_nodes);
    }

private:
    std::vector<Node> m_nodes{{0, "root", {true}, {true}}};
    std::map<std::pair<uint32_t, std::string>, uint32_t> m_children;
};

std::string change_style(uint64_t base, uint64_t next) {
    if (base == next) return "same";
    const uint64_t larger = std::max(base, next);
    const double size = share_of(larger - std::min(base, next), larger);
    const int shade = 1 + (size >= 0.05 ? 1 : 0) + (size >= 0.3 ? 1 : 0);
    return fmt::format("{}{}", next > base ? "up" : "down", shade);
}

std::string change_figure(const SideCosts& base, const SideCosts& next) {
    if (base.total == next.total) return {};
    std::string remark = relative_change(base.total, next.total);
    if (!base.ran || !next.ran) remark = base.ran ? "gone" : "new";
    const std::string change = signed_change(base.total, next.total);
    return remark.empty() ? change : fmt::format("{} ({})", change, remark);
}

std::string change_detail(const MergedTree::Node& node, const MetricWords& words) {
    return fmt::format("{} → {} {}", with_commas(node.base.total), with_commas(node.next.total),
                       words.unit);
}

/// The most important gate violation or caveat, to show with the graph.
std::string first_caveat(const profile::Comparison& comparison) {
    for (const auto list : {&profile::ComparedCall::violations, &profile::ComparedCall::caveats}) {
        for (const profile::ComparedCall& call : comparison.calls) {
            if (!(call.*list).empty()) return " · " + call.name + ": " + (call.*list).front();
        }
    }
    return {};
}

}  // namespace

Flame difference_flame(const profile::Comparison& comparison, Metric metric) {
    const MetricWords words = words_for(metric, comparison.platform());
    const bool is_one_call = comparison.calls.size() == 1;
    MergedTree tree;
    for (const profile::ComparedCall& call : comparison.calls) {
        const uint32_t root = is_one_call ? 0 : tree.child(0, call.name);
        if (call.base) tree.add(root, *call.base, metric, &MergedTree::Node::base);
        if (call.next) tree.add(root, *call.next, metric, &MergedTree::Node::next);
    }
    const std::vector<MergedTree::Node> nodes = tree.take_with_totals();
    const std::string change = change_figure(nodes[0].base, nodes[0].next);
    Flame flame{
        .title = is_one_call ? comparison.calls[0].name : counted(comparison.calls.size(), "call"),
        .verdict = change.empty() ? "no change" : change,
        .failed = !comparison.passed() || nodes[0].next.total > nodes[0].base.total,
        .subtitle = change_detail(nodes[0], words) + first_caveat(comparison),
        .is_difference = true,
        .legend = {{"more expensive", "up3"}, {"unchanged", "same"}, {"cheaper", "down3"}},
        .series = {{words}}};
    for (const MergedTree::Node& node : nodes) {
        flame.nodes.push_back({node.parent, static_cast<uint32_t>(flame.frames.size())});
        flame.frames.push_back({{printable(node.name)},
                                change_style(node.base.total, node.next.total),
                                change_figure(node.base, node.next),
                                change_detail(node, words)});
        flame.series[0].self.push_back(std::max(node.base.self, node.next.self));
    }
    return flame;
}

}  // namespace costprof::report
