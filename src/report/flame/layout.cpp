#include "report/flame/layout.hpp"

#include <algorithm>

#include "report/wording.hpp"

namespace costprof::report {
namespace {

constexpr double narrowest_box = 2;
/// The minimum width of a frame on the path to a callout.
constexpr double narrowest_pinned_box = 4;
constexpr uint32_t most_rows_drawn = 256;
constexpr size_t fewest_characters = 4;

double pixels_for(std::string_view text) {
    return static_cast<double>(text_width(text)) * character_width;
}

size_t characters_in(double width) {
    return static_cast<size_t>(std::max(0.0, (width - 2 * text_padding) / character_width));
}

std::string fit_caption(const Flame::Frame& frame, size_t max_characters) {
    for (const std::string& caption : frame.captions) {
        if (text_width(caption) <= max_characters) return caption;
    }
    return max_characters < fewest_characters ? "" : clipped(frame.captions.back(), max_characters);
}

class Layouter {
public:
    Layouter(const Flame& flame, double width)
        : m_flame(flame),
          m_width(width),
          m_totals(flame.series[flame.shown_series].self),
          m_children(flame.nodes.size()),
          m_pinned(flame.nodes.size()),
          m_failing(flame.nodes.size()) {
        for (auto id = static_cast<uint32_t>(flame.nodes.size()); id-- > 1;) {
            m_totals[flame.nodes[id].parent] += m_totals[id];
            m_children[flame.nodes[id].parent].push_back(id);
        }
        for (const Flame::Callout& callout : flame.callouts) {
            for (uint32_t id = callout.node; id != 0;) {
                id = flame.nodes[id].parent;
                m_pinned[id] = true;
                m_failing[id] = m_failing[id] || !callout.caught;
            }
        }
    }

    Layout run() {
        m_layout.boxes.push_back(
            {.width = m_width, .total = m_totals[0], .is_failing = m_failing[0]});
        // NOLINTNEXTLINE(modernize-loop-convert): the loop appends boxes
        for (size_t index = 0; index < m_layout.boxes.size(); ++index) {
            const Box box = m_layout.boxes[index];
            m_layout.rows = box.row + 1;
            if (!box.is_rest && m_layout.rows < most_rows_drawn) place_children(box);
        }
        for (Box& box : m_layout.boxes) {
            if (!box.is_rest) add_caption(box);
        }
        for (const Flame::Callout& callout : m_flame.callouts) place_pill(callout);
        std::ranges::stable_partition(
            m_layout.boxes, [&](const Box& box) { return box.is_rest || !m_pinned[box.node]; });
        return std::move(m_layout);
    }

private:
    [[nodiscard]] double width_of(uint64_t total) const {
        return share_of(total, m_totals[0]) * m_width;
    }

    void place_children(const Box& parent) {
        std::vector<uint32_t>& children = m_children[parent.node];
        std::ranges::sort(children, [&](uint32_t a, uint32_t b) {
            return m_totals[a] != m_totals[b] ? m_totals[a] > m_totals[b] : a < b;
        });
        double x = parent.x;
        uint64_t rest = 0;
        for (const uint32_t child : children) {
            const double width = width_of(m_totals[child]);
            if (width < narrowest_box && !m_pinned[child]) {
                rest += m_totals[child];
                continue;
            }
            const double drawn = m_pinned[child] ? std::max(width, narrowest_pinned_box) : width;
            m_layout.boxes.push_back({child, parent.row + 1,
                                      std::min(x, parent.x + parent.width - drawn), drawn,
                                      m_totals[child], false, m_failing[child]});
            x += width;
        }
        if (width_of(rest) >= narrowest_box) {
            m_layout.boxes.push_back({parent.node, parent.row + 1, x, width_of(rest), rest, true});
        }
    }

    void add_caption(Box& box) const {
        const Flame::Frame& frame = m_flame.frames[m_flame.nodes[box.node].frame];
        const size_t max_characters = characters_in(box.width);
        std::string figure = frame.figure;
        if (!m_flame.is_difference) {
            figure += (figure.empty() ? "" : " · ") + percent(share_of(box.total, m_totals[0]));
        }
        box.caption = fit_caption(frame, max_characters);
        box.caption_x = box.x + text_padding;
        if (text_width(box.caption) + 2 + text_width(figure) <= max_characters) box.figure = figure;
        if (box.is_failing && text_width(frame.captions.back()) > max_characters)
            move_caption_out(box, frame);
    }

    /// Moves the caption into the wider gap beside the box, if that gap is wider than the box.
    void move_caption_out(Box& box, const Flame::Frame& frame) const {
        double left = box.x;
        double right = m_width - box.x - box.width;
        for (const Box& other : m_layout.boxes) {
            if (other.row != box.row || &other == &box) continue;
            if (other.x < box.x) {
                left = std::min(left, box.x - other.x - other.width);
            } else {
                right = std::min(right, other.x - box.x - box.width);
            }
        }
        if (std::max(left, right) <= box.width) return;
        box.caption = fit_caption(frame, characters_in(std::max(left, right)));
        box.caption_x = left > right ? box.x - text_padding - pixels_for(box.caption)
                                     : box.x + box.width + text_padding;
        box.is_caption_outside = true;
    }

    /// Points the pill at the self-cost part of the deepest drawn frame on its stack.
    void anchor(Pill& pill) const {
        std::vector<bool> on_path(m_flame.nodes.size());
        on_path[0] = true;
        for (uint32_t id = pill.callout.node; id != 0; id = m_flame.nodes[id].parent)
            on_path[id] = true;
        for (const Box& box : m_layout.boxes) {
            if (box.is_rest || !on_path[box.node]) continue;
            const double own = width_of(m_flame.series[m_flame.shown_series].self[box.node]);
            pill.anchor_row = box.row;
            pill.anchor_x = box.x + box.width - std::max(own, narrowest_pinned_box) / 2;
        }
    }

    void place_pill(const Flame::Callout& callout) {
        Pill pill{callout};
        pill.callout.text = clipped(callout.text, characters_in(m_width - 2 * text_padding));
        pill.width = pixels_for(pill.callout.text) + 4 * text_padding;
        anchor(pill);
        pill.x = std::max(0.0, std::min(pill.anchor_x - pill.width / 2, m_width - pill.width));
        const auto stay_below = [&](uint32_t row, double x, double width) {
            if (x < pill.x + pill.width && pill.x < x + width)
                pill.row = std::max(pill.row, row + 1);
        };
        for (const Box& box : m_layout.boxes) {
            stay_below(box.row, box.x, box.width);
            if (box.is_caption_outside) stay_below(box.row, box.caption_x, pixels_for(box.caption));
        }
        for (const Pill& other : m_layout.pills) stay_below(other.row, other.x, other.width);
        m_layout.rows = std::max(m_layout.rows, pill.row + 2);
        m_layout.pills.push_back(std::move(pill));
    }

    const Flame& m_flame;
    double m_width;
    std::vector<uint64_t> m_totals;
    std::vector<std::vector<uint32_t>> m_children;
    std::vector<bool> m_pinned;
    std::vector<bool> m_failing;
    Layout m_layout;
};

}  // namespace

Layout lay_out(const Flame& flame, double width) {
    return Layouter(flame, width).run();
}

}  // namespace costprof::report
