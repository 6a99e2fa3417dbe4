// What `compare` prints, as text and as Markdown.

#include <fmt/core.h>

#include <algorithm>

#include "profile/difference.hpp"
#include "report/document/document.hpp"
#include "report/flame/flame.hpp"
#include "report/wording.hpp"
#include "support/text.hpp"

namespace costprof::report {
namespace {

using profile::Change;
using profile::ComparedCall;
using profile::Figure;

constexpr size_t changes_listed = 10;

/// A table with the standard change columns, followed by `own`.
Table change_table(std::initializer_list<Column> own) {
    Table table{{{"Base", Column::number},
                 {"New", Column::number},
                 {"Change", Column::number},
                 {"%", Column::number}}};
    table.columns.insert(table.columns.end(), own);
    return table;
}

void add_change(Table& table, std::optional<uint64_t> base, std::optional<uint64_t> next,
                const Line& own) {
    const uint64_t before = base.value_or(0);
    const uint64_t after = next.value_or(0);
    Tone tone = after > before ? Tone::bad : Tone::good;
    if (after == before) tone = Tone::dim;
    std::string relative = relative_change(before, after);
    if (!base || !next) relative = base ? "gone" : "new";
    Line& row = table.rows.emplace_back(Line{base ? number_cell(before, Tone::dim) : Span{},
                                             next ? number_cell(after) : Span{},
                                             {signed_change(before, after), tone},
                                             {relative, tone}});
    row.insert(row.end(), own.begin(), own.end());
}

std::optional<uint64_t> figure_if_any(const std::optional<profile::Profile>& side, Figure figure) {
    return side ? profile::figure_of(*side, figure) : std::nullopt;
}

Section gate_section(const profile::Comparison& comparison) {
    if (comparison.gates.empty()) return {};
    std::vector<std::string> gates;
    gates.reserve(comparison.gates.size());
    for (const profile::Gate& gate : comparison.gates) {
        gates.push_back(
            fmt::format("{} may rise by {}", profile::figure_name(gate.figure), gate.text));
    }
    const Span verdict =
        comparison.passed() ? Span{"Gate passed:", Tone::good} : Span{"Gate failed:", Tone::bad};
    Section section{"", {Paragraph{{verdict, {" " + join(gates) + "."}}}}};
    for (const ComparedCall& call : comparison.calls) {
        for (const std::string& violation : call.violations) {
            section.blocks.emplace_back(
                Paragraph{{{"- "}, {call.name + ":", Tone::strong}, {" " + violation}}});
        }
    }
    return section;
}

Section overview_section(const profile::Comparison& comparison, Metric metric) {
    if (comparison.calls.size() < 2) return {};
    const Figure figure = metric == Metric::memory ? Figure::memory : Figure::cpu;
    Table table = change_table({{"Call", Column::code}, {"Gate"}});
    for (const ComparedCall& call : comparison.calls) {
        add_change(table, figure_if_any(call.base, figure), figure_if_any(call.next, figure),
                   {{call.name}, {call.violations.empty() ? "" : "failed", Tone::bad}});
    }
    Section section{figure == Figure::memory ? "Memory by call" : "CPU by call"};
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
            add_change(table, base, next, {{std::string(profile::figure_name(figure))}});
        changed = changed || base != next;
    }
    if (changed) {
        section.show(std::move(table), profile::all_figures.size());
    } else {
        section.say("No change in the totals.");
    }
    return section;
}

Section changes_section(std::string title, std::string what, const std::vector<Change>& changes) {
    constexpr size_t widest_source = 60;
    Table table = change_table({{std::move(what), Column::code}, {"Source", Column::code}});
    for (const Change& change : changes) {
        add_change(table, change.base, change.next,
                   {{change.name}, {clipped(change.source, widest_source), Tone::dim}});
    }
    Section section{std::move(title)};
    section.show(std::move(table), changes_listed);
    return section;
}

Document comparison_document(const profile::Comparison& comparison, Metric metric) {
    Document document{gate_section(comparison), overview_section(comparison, metric)};
    const std::string_view unit = words_for(metric).unit;
    for (const ComparedCall& call : comparison.calls) {
        document.push_back(totals_section(call));
        if (!call.base || !call.next) continue;
        document.push_back(
            changes_section(fmt::format("{}: {} by function", call.name, unit), "Function",
                            profile::function_changes(*call.base, *call.next, metric)));
        document.push_back(changes_section(fmt::format("{}: {} by line", call.name, unit), "Line",
                                           profile::line_changes(*call.base, *call.next, metric)));
    }
    return document;
}

}  // namespace

std::string render_comparison(const profile::Comparison& comparison, ComparisonFormat format,
                              Metric metric, const TextStyle& style) {
    if (format == ComparisonFormat::svg) return flame_svg(difference_flame(comparison, metric));
    const Document document = comparison_document(comparison, metric);
    return format == ComparisonFormat::markdown ? to_markdown(document)
                                                : to_terminal(document, style.colour);
}

}  // namespace costprof::report
