#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <utility>

#include "profile/names.hpp"
#include "report/sections/sections.hpp"
#include "report/wording.hpp"

namespace costprof::report {

namespace {

bool has_word(std::string_view line, std::string_view word) {
    const auto continues_word = [&](size_t at) {
        return at < line.size() &&
               (std::isalnum(static_cast<unsigned char>(line[at])) != 0 || line[at] == '_');
    };
    for (size_t at = 0; (at = line.find(word, at)) != std::string_view::npos; ++at) {
        if (!continues_word(at - 1) && !continues_word(at + word.size())) return true;
    }
    return false;
}

/// How many lines above the frame's own the variable is last named. A condition is often there.
uint32_t distance_to_use(const profile::SourceLines& sources, profile::Location at,
                         std::string_view name) {
    constexpr uint32_t farthest = 10;
    uint32_t distance = 0;
    while (distance < std::min(farthest, at.line) &&
           !has_word(sources.at({at.file, at.line - distance}), name)) {
        ++distance;
    }
    return distance;
}

}  // namespace

Listing nearest_variables(const profile::Profile& profile, const profile::BacktraceFrame& frame) {
    constexpr size_t most_variables = 5;
    constexpr size_t widest_value = 120;
    const profile::SourceLines sources(profile);
    std::vector<record::Variable> variables = frame.variables;
    std::ranges::stable_sort(variables, {}, [&](const record::Variable& variable) {
        return distance_to_use(sources, frame.at, variable.name);
    });
    variables.resize(std::min(variables.size(), most_variables));
    Listing listing;
    for (const record::Variable& variable : variables) {
        listing.lines.push_back(
            {{variable.name, Tone::strong}, {" = " + clipped(variable.value, widest_value)}});
    }
    if (const size_t more = frame.variables.size() - variables.size(); more != 0) {
        listing.lines.push_back(
            {{counted(more, "more variable") + " in an .html report", Tone::dim}});
    }
    return listing;
}

Section variables_section(const profile::Profile& profile) {
    Table table{{{"Frame", Column::code},
                 {"Variable", Column::code},
                 {"Type", Column::code},
                 {"Value", Column::code}}};
    const auto add = [&](const profile::Failure& failure, std::string_view prefix) {
        for (size_t index = 0; index < failure.backtrace.size(); ++index) {
            const profile::BacktraceFrame& frame = failure.backtrace[index];
            Span name{fmt::format("{}{} [{}] {}", prefix, index, frame.contract, frame.function),
                      Tone::plain, frame.at};
            for (const record::Variable& variable : frame.variables) {
                table.rows.push_back({std::exchange(name, {}),
                                      {variable.name, Tone::strong},
                                      {variable.type, Tone::dim},
                                      {variable.value}});
            }
        }
    };
    if (profile.failure) add(*profile.failure, "");
    for (const profile::Failure& caught : profile.caught) add(caught, caught.label + " (caught) ");
    Section section{"Variables, by frame"};
    const size_t rows = table.rows.size();
    section.show(std::move(table), rows);
    return section;
}

}  // namespace costprof::report
