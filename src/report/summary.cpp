// What the command prints in the terminal.

#include <algorithm>

#include "profile/names.hpp"
#include "profile/older_fee.hpp"
#include "report/report.hpp"
#include "report/sections/sections.hpp"
#include "report/wording.hpp"
#include "support/text.hpp"

namespace costprof::report {
namespace {

/// Repeats the failure at the end, because the summary's first line may have scrolled away.
Section failure_recap(const profile::Profile& profile) {
    if (!profile.failure) return {};
    return {"",
            {Paragraph{{{profile.failure->label, Tone::bad},
                        {" " + blamed_place(profile, *profile.failure)},
                        {profile.failure->doubt.empty() ? "" : " (inferred)", Tone::dim}}}}};
}

Document whole_summary(const profile::Profile& profile, Metric metric, const TextStyle& style) {
    constexpr size_t listed = 12;
    constexpr size_t unexecuted_rows = 3;
    constexpr double notable_waste = 0.01;
    constexpr size_t most_effects = 100;
    // After a failure, costs matter little unless a budget ran out, so show fewer rows.
    const size_t ranked = profile.failure && profile.failure->limit.empty() ? 3 : 8;
    const auto if_verbose = [&](Section section) {
        return style.detail == Detail::verbose ? std::move(section) : Section{};
    };
    Document document = verdict_sections(profile, style);
    document.insert(document.end(), {
                                        caught_section(profile, listed, style.detail),
                                        emitted_section(profile, listed),
                                        if_verbose(call_tree_section(profile, most_effects)),
                                        authorisations_section(profile, most_effects),
                                        state_section(profile, most_effects),
                                        limits_section(profile),
                                        fee_section(profile),
                                        if_verbose(entries_section(profile, most_effects)),
                                        contracts_section(profile, metric, listed),
                                        if_verbose(fixed_costs_section(profile)),
                                        functions_section(profile, metric, ranked),
                                        lines_section(profile, metric, ranked),
                                        unexecuted_section(profile, unexecuted_rows, notable_waste),
                                        advice_section(profile, SIZE_MAX, Detail::verbose),
                                        notes_section(profile),
                                        failure_recap(profile),
                                    });
    return document;
}

/// A canister's reply may be laid out over many lines.
std::string on_one_line(std::string_view text) {
    constexpr size_t longest = 4000;
    std::vector<std::string> lines;
    for (const std::string_view line : profile::split_lines(text)) lines.emplace_back(trim(line));
    return clipped(join(lines, " "), longest);
}

Section brief_verdict(const profile::Profile& profile) {
    Paragraph first = headline(profile);
    if (profile.failure) first.spans.push_back({" " + blamed_place(profile, *profile.failure)});
    Section section{"", {std::move(first)}};
    std::ranges::move(refusal_details(profile), std::back_inserter(section.blocks));
    if (profile.facts.result && !profile.facts.result->empty())
        section.say("Result: " + on_one_line(*profile.facts.result));
    return section;
}

Section brief_log(const profile::Profile& profile, size_t most_rows) {
    profile::Profile logged{.facts = {.emitted = profile.facts.emitted}};
    std::erase_if(logged.facts.emitted, [](const record::Emitted& item) {
        return item.kind != record::Emitted::Kind::log;
    });
    Section section = emitted_section(logged, most_rows);
    section.title = "Logs";
    return section;
}

/// For a call that succeeded. What must not be missed comes first, since the end may be cut.
Document brief_summary(const profile::Profile& profile, Metric metric, size_t rows) {
    Section verdict = brief_verdict(profile);
    std::ranges::move(brief_limits(profile), std::back_inserter(verdict.blocks));
    say_signers(verdict, profile);
    for (const std::string& note : profile.facts.notes)
        verdict.say("Note: " + on_one_line(note), Tone::warning);
    Section ranking = lines_section(profile, metric, rows);
    if (ranking.blocks.empty() || !std::holds_alternative<Table>(ranking.blocks.front()))
        ranking = functions_section(profile, metric, rows);
    const size_t few = (rows + 1) / 2;
    return {network_section(profile),
            verdict,
            caught_section(profile, few, Detail::brief),
            brief_log(profile, few),
            brief_fee_section(profile, std::max<size_t>(rows, 3)),
            ranking,
            advice_section(profile, std::min<size_t>(few, 2), Detail::brief)};
}

std::string fitted_summary(const profile::Profile& profile, Metric metric, bool colour) {
    constexpr size_t most_rows = 6;
    std::string text;
    for (size_t rows = most_rows; rows > 0; --rows) {
        text = to_terminal(brief_summary(profile, metric, rows), colour);
        if (profile::split_lines(text).size() <= brief_summary_lines) return text;
    }
    return text.substr(0, profile::split_lines(text)[brief_summary_lines].data() - text.data());
}

}  // namespace

// NOLINTNEXTLINE(misc-no-recursion): once
std::string summary(const profile::Profile& profile, std::optional<Metric> chosen,
                    const TextStyle& style) {
    const Metric metric = chosen.value_or(default_metric(profile));
    if (style.detail == Detail::quiet) return to_terminal({brief_verdict(profile)}, style.colour);
    if (profile::lacks_fee_frames(profile))
        return summary(profile::with_fee_frames(profile), metric, style);
    if (style.detail == Detail::brief && !profile.failure)
        return fitted_summary(profile, metric, style.colour);
    return to_terminal(whole_summary(profile, metric, style), style.colour);
}

std::string failure_text(const profile::Profile& profile) {
    return to_terminal(verdict_sections(profile, {.suggest_find_cost = false}), false);
}

std::string trace_text(const profile::Profile& profile, const TextStyle& style) {
    Section section = trace_section(profile);
    if (section.blocks.empty()) section.say("The trace is empty: no contract was called.");
    return to_terminal({section}, style.colour);
}

std::string found_cost_text(const profile::Profile& profile, const TextStyle& style) {
    return to_terminal({found_cost_section(profile)}, style.colour);
}

}  // namespace costprof::report
