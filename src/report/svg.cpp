// The flamegraph as an SVG file: a static picture, plus data and a script for interaction.

#include <fmt/core.h>

#include "report/flame/layout.hpp"
#include "report/formats.hpp"
#include "report/viewer.hpp"
#include "report/wording.hpp"
#include "support/text.hpp"

namespace costprof::report {
namespace {

constexpr uint32_t picture_width = 1200;
constexpr uint32_t picture_margin = 16;
constexpr uint32_t graph_width = picture_width - 2 * picture_margin;
constexpr uint32_t heading_gap = 18;
constexpr uint32_t legend_height = 44;
constexpr uint32_t row_height = 22;
constexpr uint32_t text_baseline = 15;
/// A pill is drawn this far below its row, so that the line to it is visible.
constexpr uint32_t pill_drop = 10;

std::string svg_text(std::string_view style, double x, uint32_t y, std::string_view text) {
    if (text.empty()) return {};
    return fmt::format(R"(<text class="{}" x="{:.1f}" y="{}">{}</text>)", style, x, y,
                       markup_text(text));
}

std::string svg_tooltip(const Flame& flame, const Box& box, uint64_t whole) {
    if (box.is_rest) return "Frames too narrow to draw";
    const Flame::Frame& frame = flame.frames[flame.nodes[box.node].frame];
    if (flame.is_difference) return frame.captions[0] + ": " + frame.detail;
    return fmt::format("{}: {} {}, {}", frame.captions[0], with_commas(box.total),
                       flame.series[flame.shown_series].words.unit,
                       percent(share_of(box.total, whole)));
}

std::string svg_box(const Flame& flame, const Box& box, uint64_t whole) {
    const std::string style =
        box.is_rest ? "rest" : flame.frames[flame.nodes[box.node].frame].style;
    // An inlined frame touches its caller, since no call lies between them.
    const uint32_t gap = style.starts_with("inlined") ? 0 : 1;
    const uint32_t y = box.row * row_height;
    return fmt::format(
        R"(<g class="box {}{}"><title>{}</title><rect x="{:.1f}" y="{}" width="{:.1f}" height="{}" rx="2"/>{}{}</g>)"
        "\n",
        style, box.is_failing ? " failing" : "", markup_text(svg_tooltip(flame, box, whole)), box.x,
        y + gap, box.width - 1, row_height - gap,
        svg_text(box.is_caption_outside ? "outside" : "caption", box.caption_x, y + text_baseline,
                 box.caption),
        svg_text("figure", box.x + box.width - text_padding, y + text_baseline, box.figure));
}

std::string svg_pill(const Pill& pill) {
    const uint32_t y = pill.row * row_height + pill_drop;
    return fmt::format(
        R"(<g class="pill{}"><path d="M{:.1f} {}V{}"/><rect x="{:.1f}" y="{}" width="{:.1f}" height="{}" rx="4"/>{}</g>)"
        "\n",
        pill.callout.caught ? " caught" : "", pill.anchor_x, (pill.anchor_row + 1) * row_height, y,
        pill.x, y, pill.width, row_height - 1,
        svg_text("caption", pill.x + pill.width / 2, y + text_baseline - 1, pill.callout.text));
}

struct SvgHeading {
    std::string svg;
    uint32_t last_baseline = 0;
};

/// SVG text does not wrap, so lines are broken by a count of letters that the wider fonts can hold.
SvgHeading svg_heading(const Flame& flame) {
    constexpr size_t title_letters = 100;
    constexpr size_t verdict_letters = 120;
    constexpr size_t subtitle_letters = 160;
    constexpr size_t most_lines = 4;
    constexpr uint32_t line_height = 22;
    SvgHeading heading{.last_baseline = 10};
    const auto add_line = [&](std::string_view style, std::string_view content) {
        heading.last_baseline += line_height;
        heading.svg += fmt::format("<text class=\"{}\" x=\"{}\" y=\"{}\">{}</text>\n", style,
                                   picture_margin, heading.last_baseline, content);
    };
    const auto verdict_span = [&](std::string_view text, uint32_t gap) {
        return fmt::format(R"(<tspan class="{}" dx="{}">{}</tspan>)", flame.failed ? "bad" : "good",
                           gap, markup_text(text));
    };
    const std::string title = printable(flame.title);
    const std::string verdict = printable(flame.verdict);
    if (text_width(title) + text_width(verdict) <= title_letters) {
        add_line("title", markup_text(title) + verdict_span(verdict, 12));
    } else {
        for (const std::string& line : wrapped(title, title_letters, most_lines))
            add_line("title", markup_text(line));
        for (const std::string& line : wrapped(verdict, verdict_letters, most_lines))
            add_line("title", verdict_span(line, 0));
    }
    for (const std::string& line : wrapped(printable(flame.subtitle), subtitle_letters, most_lines))
        add_line("subtitle", markup_text(line));
    return heading;
}

std::string svg_legend(const Flame& flame, uint32_t y) {
    constexpr size_t widest_entry = 16;
    constexpr double swatch = 16;
    std::string svg;
    double x = 0;
    for (const Flame::LegendEntry& entry : flame.legend) {
        const std::string text = clipped(entry.text, widest_entry);
        const double width = 2 * swatch + static_cast<double>(text_width(text)) * character_width;
        if (x + width > graph_width * 0.85) break;
        svg += fmt::format(
            R"(<g class="swatch {}"><rect x="{:.1f}" y="{}" width="11" height="11" rx="2"/></g>{})"
            "\n",
            entry.style, x, y - 10, svg_text("legend", x + swatch, y, text));
        x += width;
    }
    const std::string_view unit = flame.series[flame.shown_series].words.unit;
    return svg + svg_text("legend end", graph_width, y, fmt::format("width: {}", unit));
}

}  // namespace

std::string flame_svg(const Flame& flame) {
    const Layout layout = lay_out(flame, graph_width);
    uint64_t whole = 0;
    for (const uint64_t self : flame.series[flame.shown_series].self) whole += self;
    std::string graph;
    for (const Box& box : layout.boxes) graph += svg_box(flame, box, whole);
    for (const Pill& pill : layout.pills) graph += svg_pill(pill);
    const SvgHeading heading = svg_heading(flame);
    const uint32_t graph_top = heading.last_baseline + heading_gap;
    const uint32_t graph_height = layout.rows * row_height;
    return fmt::format(
        R"svg(<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" class="picture">
<title>{title}</title>
<style><![CDATA[
{styles}]]></style>
<rect class="paper" width="100%" height="100%"/>
<g id="still">
{heading}<g transform="translate({margin} {top})">
{graph}{legend}
</g>
</g>
<script id="data" type="application/json">{data}</script>
<script><![CDATA[
{script}]]></script>
</svg>
)svg",
        fmt::arg("width", picture_width),
        fmt::arg("height", graph_top + graph_height + legend_height),
        fmt::arg("title", markup_text(flame.title)), fmt::arg("styles", picture_styles()),
        fmt::arg("heading", heading.svg), fmt::arg("margin", picture_margin),
        fmt::arg("top", graph_top), fmt::arg("graph", graph),
        fmt::arg("legend", svg_legend(flame, graph_height + 28)),
        fmt::arg("data", picture_data(flame)), fmt::arg("script", picture_script()));
}

std::string render_svg(const profile::Profile& profile, Metric metric) {
    return flame_svg(profile_flame(profile, profile::call_tree(profile), metric));
}

}  // namespace costprof::report
