#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "profile/names.hpp"
#include "report/flame/flame.hpp"
#include "report/sections/sections.hpp"
#include "report/wording.hpp"
#include "support/text.hpp"

namespace costprof::report {
namespace {

using profile::FrameKind;

/// Must match the number of contract colours in flame.css.
constexpr size_t contract_colours = 8;

bool has_contract_colour(FrameKind kind) {
    return profile::is_code(kind) || kind == FrameKind::builtin;
}

std::string_view frame_detail(const profile::Frame& frame) {
    if (frame.uncertain) return "Uncertain: the optimiser merged it with another function";
    switch (frame.kind) {
        case FrameKind::inlined:
            return "Inlined into its caller: no call was made";
        case FrameKind::host:
            return "A host function";
        case FrameKind::builtin:
            return "A built-in contract, which has no Wasm";
        case FrameKind::overhead:
            return "The host's work around the contract's code";
        case FrameKind::loop:
            return "Where the budget went";
        case FrameKind::caught:
            return "A failure that a caller handled";
        default:
            return {};
    }
}

std::string runaway_figure(const profile::Profile& profile) {
    if (!profile.failure || !profile.failure->runaway) return {};
    const profile::Runaway& runaway = *profile.failure->runaway;
    return counted(runaway.iterations, runaway.recursion ? "call" : "iteration");
}

void add_frames(Flame& flame, const profile::Profile& profile) {
    std::map<std::string, std::string> colours;
    std::set<FrameKind> kinds;
    for (const profile::Frame& frame : profile.frames) {
        std::string style(profile::kind_names.at(static_cast<size_t>(frame.kind)));
        if (has_contract_colour(frame.kind)) {
            const auto [colour, is_new] = colours.try_emplace(
                frame.contract, fmt::format("c{}", colours.size() % contract_colours));
            if (is_new && colours.size() <= contract_colours) {
                flame.legend.push_back({printable(frame.contract), colour->second});
            }
            style += " " + colour->second;
        }
        kinds.insert(frame.kind);
        const std::string name = printable(profile::short_name(frame));
        flame.frames.push_back(
            {{printable(profile::frame_name(profile, frame)), name,
              frame.kind == FrameKind::loop || frame.function.empty() || frame.uncertain
                  ? name
                  : printable(frame.function)},
             std::move(style),
             frame.kind == FrameKind::loop ? runaway_figure(profile) : "",
             std::string(frame_detail(frame))});
    }
    if (kinds.contains(FrameKind::inlined)) flame.legend.push_back({"inlined", "inlined c0"});
    if (kinds.contains(FrameKind::host)) flame.legend.push_back({"host function", "host"});
    if (kinds.contains(FrameKind::overhead)) flame.legend.push_back({"overhead", "overhead"});
    if (kinds.contains(FrameKind::loop)) flame.legend.push_back({"runaway", "loop"});
}

void add_callouts(Flame& flame, const profile::Profile& profile, const profile::CallTree& tree) {
    const auto add = [&](const profile::Failure& failure, bool caught) {
        const uint32_t node = tree.node_of_stack[failure.stack];
        if (flame.callouts.size() == Flame::most_callouts ||
            std::ranges::count(flame.callouts, node, &Flame::Callout::node) != 0) {
            return;
        }
        flame.callouts.push_back({node, callout_text(profile, failure, caught), caught});
    };
    if (profile.failure) add(*profile.failure, false);
    for (const profile::Failure& failure : profile.caught) add(failure, true);
}

std::string flame_verdict(const profile::Profile& profile) {
    if (profile.failure) {
        return profile.failure->label + " " + qualified_place(profile, *profile.failure);
    }
    if (is_refused(profile))
        return "would be refused by the network: " + profile.refusals.front().message;
    return "succeeded";
}

}  // namespace

std::string callout_text(const profile::Profile& profile, const profile::Failure& failure,
                         bool caught) {
    std::string text = failure.label + (caught ? " (caught)" : "");
    const profile::BacktraceFrame* frame = blamed_frame(failure);
    if (frame != nullptr && frame->at.line != 0)
        text += " at " + profile::location_text(profile, frame->at);
    if (!failure.doubt.empty()) text += " (inferred)";
    return printable(text);
}

Flame profile_flame(const profile::Profile& profile, const profile::CallTree& tree, Metric metric) {
    Flame flame{.title = title_of(profile),
                .verdict = flame_verdict(profile),
                .failed = profile.failure || is_refused(profile),
                .subtitle = fmt::format("{} CPU instructions · {} bytes of memory · {}",
                                        with_commas(profile.totals.cpu),
                                        with_commas(profile.totals.memory), chain_of(profile)),
                .shown_series = static_cast<size_t>(metric)};
    add_frames(flame, profile);
    for (const Metric each : all_metrics)
        flame.series.push_back({words_for(each, profile.facts.platform)});
    for (const profile::CallTree::Node& node : tree.nodes) {
        flame.nodes.push_back({node.parent, node.frame, node.calls});
        for (const Metric each : all_metrics)
            flame.series[static_cast<size_t>(each)].self.push_back(node.self[each]);
    }
    add_callouts(flame, profile, tree);
    return flame;
}

}  // namespace costprof::report
