#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "profile/difference.hpp"
#include "report/flame/flame.hpp"
#include "report/sections/sections.hpp"
#include "report/wording.hpp"
#include "support/text.hpp"

namespace costprof::report {
namespace {

/// A frame's costs in one of the two profiles.
struct SideCosts {
    bool ran = false;
    uint64_t self = 0;
    uint64_t total = 0;
    /// Whether the runaway loop or recursion is in it.
    bool has_runaway = false;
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

    /// Returns each stack's node.
    std::vector<uint32_t> add(uint32_t root, const profile::Profile& profile, Metric metric,
                              SideCosts Node::* side) {
        std::vector<std::string> names;
        names.reserve(profile.frames.size());
        for (const profile::Frame& frame : profile.frames)
            names.push_back(profile::stable_name(frame));
        std::vector<uint32_t> node_of;
        for (const profile::Stack& stack : profile.stacks) {
            // Only a side that ran away has a frame for the loop, so what is in it would not pair.
            const bool is_runaway = profile.frames[stack.frame].kind == profile::FrameKind::loop;
            if (node_of.empty()) {
                node_of.push_back(root);
            } else {
                const uint32_t parent = node_of[stack.parent];
                node_of.push_back(is_runaway ? parent : child(parent, names[stack.frame]));
            }
            SideCosts& costs = m_nodes[node_of.back()].*side;
            costs.ran = true;
            costs.self += profile::self_amounts(stack)[metric];
            costs.has_runaway = costs.has_runaway || is_runaway;
        }
        return node_of;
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
    std::string detail = fmt::format("{} → {} {}", with_commas(node.base.total),
                                     with_commas(node.next.total), words.unit);
    if (node.base.has_runaway) detail += " · the base runs away here";
    if (node.next.has_runaway) detail += " · the new side runs away here";
    return detail;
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

/// Why the total's change is not the news: a call now fails, or is missing. Empty if none is.
std::string lost_work(const profile::Comparison& comparison) {
    std::vector<std::string> failures;
    std::vector<std::string> missing;
    for (const profile::ComparedCall& call : comparison.calls) {
        if (!call.next) {
            missing.push_back(call.name + " is missing");
        } else if (const profile::Failure* failure = call.new_failure()) {
            failures.push_back(fmt::format("{}now fails: {} {}",
                                           comparison.calls.size() == 1 ? "" : call.name + " ",
                                           failure->label, qualified_place(*call.next, *failure)));
        }
    }
    const std::vector<std::string>& worst = failures.empty() ? missing : failures;
    if (worst.size() < 2) return join(worst);
    return fmt::format("{} (and {} more)", worst.front(), with_commas(worst.size() - 1));
}

}  // namespace

Flame difference_flame(const profile::Comparison& comparison, Metric metric) {
    const MetricWords words = words_for(metric, comparison.platform());
    const bool is_one_call = comparison.calls.size() == 1;
    MergedTree tree;
    std::vector<Flame::Callout> callouts;
    for (const profile::ComparedCall& call : comparison.calls) {
        const uint32_t root = is_one_call ? 0 : tree.child(0, call.name);
        if (call.base) tree.add(root, *call.base, metric, &MergedTree::Node::base);
        if (!call.next) continue;
        const std::vector<uint32_t> node_of =
            tree.add(root, *call.next, metric, &MergedTree::Node::next);
        const profile::Failure* failure = call.new_failure();
        if (failure != nullptr && callouts.size() < Flame::most_callouts)
            callouts.push_back(
                {node_of[failure->stack], callout_text(*call.next, *failure, false)});
    }
    const std::vector<MergedTree::Node> nodes = tree.take_with_totals();
    std::string change = change_figure(nodes[0].base, nodes[0].next);
    if (change.empty()) change = "no change";
    const std::string lost = lost_work(comparison);
    Flame flame{
        .title = is_one_call ? comparison.calls[0].name : counted(comparison.calls.size(), "call"),
        .verdict = lost.empty() ? change : lost,
        .failed =
            !lost.empty() || !comparison.passed() || nodes[0].next.total > nodes[0].base.total,
        .subtitle = change_detail(nodes[0], words) + first_caveat(comparison),
        .is_difference = true,
        .legend = {{"more expensive", "up3"}, {"unchanged", "same"}, {"cheaper", "down3"}},
        .series = {{words}},
        .callouts = std::move(callouts)};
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
