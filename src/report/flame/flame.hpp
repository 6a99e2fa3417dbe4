#pragma once

// A flamegraph's content, ready to be drawn by `still_picture` or by the viewer's script.
// viewer/types.d.ts mirrors these types. Frame and callout text has already been through
// `printable`, so its width can be measured.

#include <string>
#include <vector>

#include "profile/call_tree.hpp"
#include "report/report.hpp"
#include "report/wording.hpp"

namespace costprof::report {

struct Flame {
    struct Frame {
        /// The longest first; a box shows the first that fits.
        std::vector<std::string> captions;
        /// Classes of flame.css.
        std::string style;
        /// Shown in place of the frame's share: a loop's iterations, a change in cost.
        std::string figure;
        /// Extra text for the tooltip.
        std::string detail;
    };

    struct Node {
        uint32_t parent = 0;
        uint32_t frame = 0;
        uint64_t calls = 0;
    };

    /// Each node's self cost in one metric.
    struct Series {
        MetricWords words;
        std::vector<uint64_t> self;
    };

    /// A failure's label, which is drawn at full size regardless of its cost.
    struct Callout {
        uint32_t node = 0;
        std::string text;
        bool caught = false;
    };

    struct LegendEntry {
        std::string text;
        std::string style;
    };

    static constexpr size_t most_callouts = 6;

    std::string title;
    std::string verdict;
    bool failed = false;
    std::string subtitle;
    /// Whether this compares two profiles. Widths are then not the costs of either one.
    bool is_difference = false;
    std::vector<LegendEntry> legend;
    std::vector<Frame> frames;
    /// The first is the root; parents come before their children.
    std::vector<Node> nodes;
    std::vector<Series> series;
    size_t shown_series = 0;
    std::vector<Callout> callouts;
};

/// "[PANIC: Overflow] at src/pool.rs:88".
std::string callout_text(const profile::Profile& profile, const profile::Failure& failure,
                         bool caught);

/// Frame indices match the profile's, and node indices match the tree's.
Flame profile_flame(const profile::Profile& profile, const profile::CallTree& tree, Metric metric);
/// Red for more expensive and blue for cheaper. A frame is as wide as the greater of its two costs,
/// so that removed code still shows.
Flame difference_flame(const profile::Comparison& comparison, Metric metric);

/// A standalone SVG file: a static picture, with a script that makes it interactive in a browser.
std::string flame_svg(const Flame& flame);

}  // namespace costprof::report
