#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "profile/names.hpp"
#include "report/sections/sections.hpp"
#include "report/wording.hpp"
#include "support/text.hpp"

namespace costprof::report {
namespace {

using profile::BacktraceFrame;

/// A deeper stack is shown without its middle. The saved profile has all of it.
constexpr size_t innermost_frames_shown = 100;
constexpr size_t outermost_frames_shown = 20;
constexpr size_t widest_quote = 160;

std::string backtrace_name(const BacktraceFrame& frame) {
    return profile::short_name({frame.kind, frame.contract, frame.function});
}

std::string place_with_column(const profile::Profile& profile, const BacktraceFrame& frame) {
    const std::string place = profile::location_text(profile, frame.at);
    const bool has_column = !place.empty() && frame.at.line != 0 && frame.column != 0;
    return has_column ? fmt::format("{}:{}", place, frame.column) : place;
}

/// Carets under the word at the column, or under the whole line if no column is known.
std::string carets_under(std::string_view line, uint32_t column) {
    const bool has_column = column != 0 && column <= text_width(line);
    const std::string_view before = has_column ? first_characters(line, column - 1)
                                               : line.substr(0, line.find_first_not_of(" \t"));
    std::string_view marked = trim(line.substr(before.size()));
    if (has_column) {
        const auto word_end = std::ranges::find_if_not(marked, [](unsigned char letter) {
            return std::isalnum(letter) != 0 || letter == '_';
        });
        marked = marked.substr(0, static_cast<size_t>(word_end - marked.begin()));
    }
    const auto shown_width = [](std::string_view text) {
        return text_width(printable(expand_tabs(text)));
    };
    const std::string carets = std::string(shown_width(before), ' ') +
                               std::string(std::max<size_t>(shown_width(marked), 1), '^');
    return carets.substr(0, widest_quote);
}

Line backtrace_row(const profile::Profile& profile, const profile::Failure& failure, size_t index) {
    const BacktraceFrame& frame = failure.backtrace[index];
    Tone tone = frame.library ? Tone::dim : Tone::plain;
    if (failure.culprit == index) tone = Tone::strong;
    std::string place = place_with_column(profile, frame);
    if (frame.at.line == 0 && frame.offset != 0) {
        place += fmt::format("{}PC {:#06x}", place.empty() ? "" : ", ", frame.offset);
    }
    std::vector<std::string> remarks;
    if (frame.kind == profile::FrameKind::inlined) remarks.emplace_back("inlined");
    if (frame.uncertain) remarks.emplace_back("uncertain");
    if (frame.repeats > 1) remarks.push_back(counted(frame.repeats, "time"));
    return {number_cell(index, Tone::dim),
            {backtrace_name(frame), tone},
            {std::move(place), tone, frame.at},
            {join(remarks), Tone::dim}};
}

}  // namespace

const BacktraceFrame* blamed_frame(const profile::Failure& failure) {
    if (failure.backtrace.empty()) return nullptr;
    if (failure.culprit) return &failure.backtrace[*failure.culprit];
    const auto own = std::ranges::find_if(failure.backtrace, [](const BacktraceFrame& frame) {
        return !frame.library && !frame.contract.empty();
    });
    return own == failure.backtrace.end() ? &failure.backtrace.front() : &*own;
}

std::string blamed_place(const profile::Profile& profile, const profile::Failure& failure) {
    const BacktraceFrame* frame = blamed_frame(failure);
    if (frame == nullptr) return {};
    const std::string function = "in " + backtrace_name(*frame);
    const std::string place = place_with_column(profile, *frame);
    return place.empty() ? function : function + " at " + place;
}

std::string qualified_place(const profile::Profile& profile, const profile::Failure& failure) {
    return blamed_place(profile, failure) + (failure.doubt.empty() ? "" : " (inferred)");
}

Listing quote_line(const profile::Profile& profile, const BacktraceFrame& frame) {
    if (frame.at.file == profile::no_file || frame.at.line == 0) return {};
    const std::string number = std::to_string(frame.at.line);
    const std::string margin(number.size(), ' ');
    Listing quote{{{{margin + "--> ", Tone::dim},
                    {place_with_column(profile, frame), Tone::plain, frame.at}}}};
    const std::string_view line = profile::SourceLines(profile).at(frame.at);
    if (trim(line).empty()) return quote;
    quote.lines.push_back({{margin + " |", Tone::dim}});
    quote.lines.push_back(
        {{number + " | ", Tone::dim}, {clipped(expand_tabs(line), widest_quote)}});
    quote.lines.push_back(
        {{margin + " | ", Tone::dim}, {carets_under(line, frame.column), Tone::bad}});
    return quote;
}

Section backtrace_section(const profile::Profile& profile, const profile::Failure& failure) {
    const size_t depth = failure.backtrace.size();
    Table table{{{"", Column::number}, {"", Column::code}, {"", Column::code}, {}}};
    for (size_t index = 0; index < depth; ++index) {
        if (index == innermost_frames_shown && depth - index > outermost_frames_shown) {
            const size_t skipped = depth - index - outermost_frames_shown;
            table.rows.push_back({{}, {"… " + counted(skipped, "more frame"), Tone::dim}, {}, {}});
            index += skipped;
        }
        table.rows.push_back(backtrace_row(profile, failure, index));
    }
    Section section{"Backtrace, innermost first"};
    section.show(std::move(table), depth + 1);
    return section;
}

}  // namespace costprof::report
