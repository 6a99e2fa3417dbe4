#include <algorithm>

#include "report/changes.hpp"
#include "report/wording.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace costprof::report {
namespace {

using profile::BaselineCall;
using profile::BaselineChange;

std::optional<uint64_t> amount_in(const std::optional<BaselineCall>& call, profile::Figure figure) {
    return call ? call->figures.at(static_cast<size_t>(figure)) : std::nullopt;
}

/// "fee +12, returns 5 and not 4".
std::string other_changes(const BaselineChange& change, profile::Figure shown) {
    if (!change.base || !change.next) return "";
    std::vector<std::string> parts;
    if (change.base->outcome != change.next->outcome) {
        constexpr size_t widest = 40;
        parts.push_back(fmt::format("gives {}, not {}", clipped(change.next->outcome, widest),
                                    clipped(change.base->outcome, widest)));
    }
    for (const profile::Figure figure : profile::all_figures) {
        const auto base = amount_in(change.base, figure);
        const auto next = amount_in(change.next, figure);
        if (figure != shown && base && next && base != next) {
            parts.push_back(
                fmt::format("{} {}", profile::figure_name(figure), signed_change(*base, *next)));
        }
    }
    return join(parts);
}

std::vector<NewFailure> new_failures(const profile::BaselineComparison& comparison) {
    std::vector<NewFailure> failures;
    for (const BaselineChange& change : comparison.changes) {
        if (change.next && change.is_new_failure())
            failures.push_back({change.name, change.next->outcome});
    }
    return failures;
}

std::string change_counts(const profile::BaselineComparison& comparison) {
    const auto count = [&](auto is_counted) {
        return static_cast<uint64_t>(std::ranges::count_if(comparison.changes, is_counted));
    };
    std::vector<std::string> parts{
        counted(count([](const BaselineChange& it) { return it.base && it.next; }), "call") +
        " changed"};
    for (const auto& [amount, word] :
         {std::pair(count([](const BaselineChange& it) { return !it.base; }), "new"),
          {count([](const BaselineChange& it) { return !it.next; }), "gone"},
          {comparison.unchanged, "unchanged"},
          {comparison.not_run, "not run"}}) {
        if (amount != 0) parts.push_back(fmt::format("{} {}", with_commas(amount), word));
    }
    return join(parts) + ".";
}

}  // namespace

Document baseline_sections(const profile::BaselineComparison& comparison, Metric metric,
                           size_t most_rows) {
    const auto [figure, title] = figure_for(metric);
    std::vector<const BaselineChange*> ranked;
    ranked.reserve(comparison.changes.size());
    for (const BaselineChange& change : comparison.changes) ranked.push_back(&change);
    std::ranges::stable_sort(ranked, std::greater(), [&](const BaselineChange* change) {
        const uint64_t base = amount_in(change->base, figure).value_or(0);
        const uint64_t next = amount_in(change->next, figure).value_or(0);
        return std::tuple(change->is_new_failure(), !change->violations.empty(),
                          change->base && change->next,
                          std::max(base, next) - std::min(base, next));
    });

    Table table = change_table({{"Call", Column::code}, {"Also"}});
    std::vector<Violation> violations;
    for (const BaselineChange* change : ranked) {
        add_change(table, amount_in(change->base, figure), amount_in(change->next, figure),
                   {{change->name}, {other_changes(*change, figure), Tone::dim}},
                   change->is_new_failure());
        for (const std::string& violation : change->violations)
            violations.push_back({change->name, violation});
    }
    Section changes{fmt::format("{} against the baseline", title)};
    changes.say(change_counts(comparison));
    changes.show(std::move(table), most_rows);
    Section gate = gate_section(comparison.gates, violations, most_rows);
    if (!violations.empty() && !comparison.acceptance.empty()) gate.say(comparison.acceptance);
    return {new_failures_section(new_failures(comparison), most_rows), changes, gate};
}

std::string render_comparison(const profile::BaselineComparison& comparison,
                              ComparisonFormat format, std::optional<Metric> metric,
                              const TextStyle& style) {
    constexpr size_t rows_in_text = 50;
    if (format == ComparisonFormat::svg) {
        throw InputError(
            "a flamegraph needs saved profiles, and a suite or a baseline has no stacks; write "
            ".md, .html or .json");
    }
    if (format != ComparisonFormat::json) {
        const size_t rows = format == ComparisonFormat::html ? SIZE_MAX : rows_in_text;
        return changes_text(baseline_sections(comparison, metric.value_or(Metric::cpu), rows),
                            format, style, "");
    }
    auto calls = profile::OrderedJson::array();
    for (const BaselineChange& change : comparison.changes) calls.push_back(change_json(change));
    return changes_file(new_failures(comparison), comparison.passed(), std::move(calls));
}

}  // namespace costprof::report
