// What `compare` prints, as text and as Markdown.

#include <fmt/core.h>

#include <algorithm>

#include "profile/difference.hpp"
#include "report/changes.hpp"
#include "report/flame/flame.hpp"
#include "report/sections/sections.hpp"
#include "report/wording.hpp"
#include "support/text.hpp"

namespace costprof::report {
namespace {

using profile::Change;
using profile::ComparedCall;
using profile::Figure;

constexpr size_t changes_listed = 10;

std::optional<uint64_t> figure_if_any(const std::optional<profile::Profile>& side, Figure figure) {
    return side ? profile::figure_of(*side, figure) : std::nullopt;
}

std::vector<NewFailure> new_failures(const profile::Comparison& comparison) {
    std::vector<NewFailure> failures;
    for (const ComparedCall& call : comparison.calls) {
        const profile::Failure* failure = call.new_failure();
        if (failure == nullptr || !call.next) continue;
        failures.push_back(
            {call.name, failure->label, qualified_place(*call.next, *failure), failure->message});
    }
    return failures;
}

/// Memory, if a call now runs out of it.
Metric default_metric_of(const profile::Comparison& comparison) {
    const bool is_out_of_memory =
        std::ranges::any_of(comparison.calls, [](const ComparedCall& call) {
            return call.new_failure() != nullptr && call.new_failure()->limit == "memory";
        });
    return is_out_of_memory ? Metric::memory : Metric::cpu;
}

Section gate_section(const profile::Comparison& comparison) {
    std::vector<Violation> violations;
    for (const ComparedCall& call : comparison.calls) {
        for (const std::string& violation : call.violations)
            violations.push_back({call.name, violation});
    }
    return gate_section(comparison.gates, violations, violations.size());
}

Section overview_section(const profile::Comparison& comparison, Metric metric) {
    if (comparison.calls.size() < 2) return {};
    const auto [figure, title] = figure_for(metric);
    Table table = change_table({{"Call", Column::code}, {"Gate"}});
    for (const ComparedCall& call : comparison.calls) {
        add_change(table, figure_if_any(call.base, figure), figure_if_any(call.next, figure),
                   {{call.name}, {call.violations.empty() ? "" : "failed", Tone::bad}},
                   call.new_failure() != nullptr);
    }
    Section section{fmt::format("{} by call", title)};
    section.show(std::move(table), comparison.calls.size());
    return section;
}

Section totals_section(const ComparedCall& call) {
    Section section{call.name};
    for (const std::string& caveat : call.caveats) section.say("Warning: " + caveat, Tone::warning);
    if (!call.base || !call.next) return section;
    Table table = change_table({{"Total"}});
    bool changed = false;
    for (const Figure figure : profile::all_figures) {
        const std::optional<uint64_t> base = profile::figure_of(*call.base, figure);
        const std::optional<uint64_t> next = profile::figure_of(*call.next, figure);
        if (base || next)
            add_change(table, base, next, {{std::string(profile::figure_name(figure))}},
                       call.new_failure() != nullptr);
        changed = changed || base != next;
    }
    if (changed) {
        section.show(std::move(table), profile::all_figures.size());
    } else {
        section.say("No change in the totals.");
    }
    return section;
}

Section changes_section(std::string title, std::string what, const std::vector<Change>& changes,
                        bool now_fails) {
    constexpr size_t widest_source = 60;
    Table table = change_table({{std::move(what), Column::code}, {"Source", Column::code}});
    for (const Change& change : changes) {
        add_change(table, change.base, change.next,
                   {{change.name}, {clipped(change.source, widest_source), Tone::dim}}, now_fails);
    }
    Section section{std::move(title)};
    section.show(std::move(table), changes_listed);
    return section;
}

Document comparison_document(const profile::Comparison& comparison, Metric metric) {
    Document document{new_failures_section(new_failures(comparison), SIZE_MAX),
                      gate_section(comparison), overview_section(comparison, metric)};
    const std::string_view unit = words_for(metric, comparison.platform()).unit;
    for (const ComparedCall& call : comparison.calls) {
        document.push_back(totals_section(call));
        if (!call.base || !call.next) continue;
        const bool now_fails = call.new_failure() != nullptr;
        document.push_back(
            changes_section(fmt::format("{}: {} by function", call.name, unit), "Function",
                            profile::function_changes(*call.base, *call.next, metric), now_fails));
        document.push_back(changes_section(fmt::format("{}: {} by line", call.name, unit), "Line",
                                           profile::line_changes(*call.base, *call.next, metric),
                                           now_fails));
    }
    return document;
}

profile::OrderedJson changes_json(const std::vector<Change>& changes) {
    auto list = profile::OrderedJson::array();
    for (const Change& change : changes) {
        list.push_back({{"name", change.name},
                        {"base", amount_json(change.base)},
                        {"new", amount_json(change.next)}});
        if (!change.source.empty()) list.back()["source"] = change.source;
    }
    return list;
}

std::string comparison_json(const profile::Comparison& comparison, Metric metric) {
    const auto side =
        [](const std::optional<profile::Profile>& profile) -> std::optional<profile::BaselineCall> {
        if (!profile) return std::nullopt;
        const profile::SuiteCall call = profile::suite_call(*profile, "");
        return profile::BaselineCall{call.figures, call.outcome};
    };
    auto calls = profile::OrderedJson::array();
    for (const ComparedCall& call : comparison.calls) {
        profile::OrderedJson json =
            change_json({call.name, side(call.base), side(call.next), call.violations});
        json["caveats"] = call.caveats;
        if (call.base && call.next) {
            json["functions"] =
                changes_json(profile::function_changes(*call.base, *call.next, metric));
            json["lines"] = changes_json(profile::line_changes(*call.base, *call.next, metric));
        }
        calls.push_back(std::move(json));
    }
    return changes_file(new_failures(comparison), comparison.passed(), std::move(calls));
}

}  // namespace

std::string render_comparison(const profile::Comparison& comparison, ComparisonFormat format,
                              std::optional<Metric> chosen, const TextStyle& style) {
    if (format == ComparisonFormat::json)
        return comparison_json(comparison, chosen.value_or(Metric::cpu));
    const Metric metric = chosen.value_or(default_metric_of(comparison));
    const auto flame = [&] { return flame_svg(difference_flame(comparison, metric)); };
    if (format == ComparisonFormat::svg) return flame();
    return changes_text(comparison_document(comparison, metric), format, style,
                        format == ComparisonFormat::html ? flame() : "");
}

}  // namespace costprof::report
