#include <fmt/core.h>

#include "profile/names.hpp"
#include "report/sections/sections.hpp"
#include "report/wording.hpp"
#include "support/text.hpp"

namespace costprof::report {
namespace {

std::string savings_text(const profile::Advice& advice) {
    std::vector<std::string> amounts;
    const auto [cpu, memory, fee] = advice.saves;
    if (fee != 0) amounts.push_back(counted(fee, "stroop"));
    if (cpu != 0) amounts.push_back(counted(cpu, "instruction"));
    if (memory != 0) amounts.push_back(counted(memory, "byte") + " of memory");
    if (amounts.empty()) return "";
    return fmt::format("Saves {} ({})", join(amounts), advice.measured ? "measured" : "estimated");
}

}  // namespace

void add_advice(Section& section, const profile::Advice& advice, const Span& where, Detail detail) {
    const std::vector<std::string_view> lines = profile::split_lines(advice.message);
    Paragraph first;
    if (!where.text.empty()) first.spans = {{where.text, Tone::strong, where.link}, {": "}};
    first.spans.push_back({std::string(lines.empty() ? "" : lines.front())});
    section.blocks.emplace_back(std::move(first));

    Listing rest;
    if (const std::string saves = savings_text(advice); !saves.empty())
        rest.lines.push_back({{"  " + saves, Tone::good}});
    for (size_t index = 1; detail == Detail::verbose && index < lines.size(); ++index)
        rest.lines.push_back({{fmt::format("  {}", lines[index])}});
    if (!rest.lines.empty()) section.blocks.emplace_back(std::move(rest));
}

Section advice_section(const profile::Profile& profile, size_t most, Detail detail) {
    const size_t shown = std::min(most, profile.advice.size());
    Section section{shown == profile.advice.size()
                        ? "Advice"
                        : fmt::format("Advice: the best {} of {}", shown, profile.advice.size())};
    for (const profile::Advice& advice : std::span(profile.advice).first(shown))
        add_advice(section, advice, line_cell(profile, advice.line), detail);
    return section;
}

}  // namespace costprof::report
