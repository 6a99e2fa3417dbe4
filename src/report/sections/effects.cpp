// What a call changed, and who called whom.

#include <fmt/core.h>

#include <algorithm>

#include "report/sections/sections.hpp"
#include "report/wording.hpp"
#include "support/text.hpp"

namespace costprof::report {
namespace {

Line call_tree_line(const profile::Profile& profile,
                    const profile::AtLine<record::CallTreeRow>& row, size_t cpu_width) {
    constexpr uint32_t deepest_indent = 24;
    constexpr size_t widest_values = 400;
    const bool is_event = row.kind == record::CallTreeRow::Kind::event;
    Line line{{fmt::format("{:>{}}  {:{}}", is_event ? "" : with_commas(row.cpu), cpu_width, "",
                           2 * std::min(row.depth, deepest_indent)),
               Tone::dim}};
    const std::string values = clipped(row.arguments, widest_values);
    if (is_event) {
        line.insert(line.end(),
                    {{row.failed ? "event, rolled back: " : "event ", Tone::dim}, {values}});
    } else {
        line.insert(line.end(),
                    {{row.contract + "." + row.function, Tone::strong}, {"(" + values + ")"}});
        if (row.failed) line.push_back({" failed: " + row.result, Tone::bad});
        if (!row.failed && row.result != "()")
            line.push_back({" → " + clipped(row.result, widest_values)});
    }
    if (row.line.at.file != profile::no_file)
        line.insert(line.end(), {{"   "}, line_cell(profile, row.line)});
    return line;
}

}  // namespace

Section state_section(const profile::Profile& profile, size_t most_rows) {
    Listing listing;
    size_t count = 0;
    for (const auto& entry : profile.entries) {
        for (const auto& [key, before, after] : entry.values) {
            if (++count > most_rows) continue;
            listing.lines.push_back(
                {{fmt::format("[{}] {} {}", entry.contract, entry.key, key), Tone::strong}});
            if (!before.empty()) listing.lines.push_back({{"  - " + before, Tone::dim}});
            if (!after.empty()) listing.lines.push_back({{"  + " + after}});
        }
    }
    if (count == 0) return {};
    Section section{"State before and after", {std::move(listing)}};
    if (count > most_rows)
        section.say("and " + with_commas(count - most_rows) + " more", Tone::dim);
    return section;
}

Section call_tree_section(const profile::Profile& profile, size_t most_rows) {
    if (profile.call_tree.empty()) return {};
    const auto rows =
        std::span(profile.call_tree).first(std::min(most_rows, profile.call_tree.size()));
    Listing listing;
    for (const auto& row : rows)
        listing.lines.push_back(
            call_tree_line(profile, row, with_commas(profile.totals.cpu).size()));
    Section section{"Calls and events, with each call's CPU", {std::move(listing)}};
    const uint64_t left_out = profile.call_tree.size() - rows.size() + profile.call_tree_dropped;
    if (left_out != 0) section.say("and " + with_commas(left_out) + " more", Tone::dim);
    return section;
}

}  // namespace costprof::report
