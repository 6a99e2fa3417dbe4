#include "report/changes.hpp"

#include <fmt/core.h>

#include "report/page.hpp"
#include "report/wording.hpp"
#include "support/bytes.hpp"
#include "support/text.hpp"

namespace costprof::report {

Table change_table(std::initializer_list<Column> own) {
    Table table{{{"Base", Column::number},
                 {"New", Column::number},
                 {"Change", Column::number},
                 {"%", Column::number}}};
    table.columns.insert(table.columns.end(), own);
    return table;
}

void add_change(Table& table, std::optional<uint64_t> base, std::optional<uint64_t> next,
                const Line& own, bool now_fails) {
    const uint64_t before = base.value_or(0);
    const uint64_t after = next.value_or(0);
    Tone tone = after > before ? Tone::bad : Tone::good;
    if (after == before || (now_fails && after < before)) tone = Tone::dim;
    std::string relative = relative_change(before, after);
    if (!base || !next) relative = base ? "gone" : "new";
    Line& row = table.rows.emplace_back(Line{base ? number_cell(before, Tone::dim) : Span{},
                                             next ? number_cell(after) : Span{},
                                             {signed_change(before, after), tone},
                                             {relative, tone}});
    row.insert(row.end(), own.begin(), own.end());
}

std::pair<profile::Figure, std::string_view> figure_for(Metric metric) {
    if (metric == Metric::memory) return {profile::Figure::memory, words_for(metric).title};
    if (metric == Metric::fee) return {profile::Figure::fee, words_for(metric).title};
    return {profile::Figure::cpu, words_for(Metric::cpu).title};
}

Section new_failures_section(std::span<const NewFailure> failures, size_t most) {
    Section section;
    for (const NewFailure& failure : failures.first(std::min(most, failures.size()))) {
        Line line{{failure.call, Tone::strong}, {" now fails: "}, {failure.label, Tone::bad}};
        if (!failure.place.empty()) line.push_back({" " + failure.place});
        section.blocks.emplace_back(Paragraph{std::move(line)});
        section.say_lines(failure.message);
    }
    if (failures.size() > most)
        section.say("and " + with_commas(failures.size() - most) + " more", Tone::dim);
    return section;
}

Section gate_section(std::span<const profile::Gate> gates, std::span<const Violation> violations,
                     size_t most) {
    if (gates.empty()) return {};
    std::vector<std::string> allowed;
    for (const profile::Gate& gate : gates) {
        allowed.push_back(
            fmt::format("{} may rise by {}", profile::figure_name(gate.figure), gate.text));
    }
    const Span verdict =
        violations.empty() ? Span{"Gate passed:", Tone::good} : Span{"Gate failed:", Tone::bad};
    Section section{"", {Paragraph{{verdict, {" " + join(allowed) + "."}}}}};
    for (const Violation& violation : violations.first(std::min(most, violations.size()))) {
        section.blocks.emplace_back(
            Paragraph{{{"- "}, {violation.call + ":", Tone::strong}, {" " + violation.text}}});
    }
    if (violations.size() > most)
        section.say("and " + with_commas(violations.size() - most) + " more", Tone::dim);
    return section;
}

std::string changes_text(const Document& document, ComparisonFormat format, const TextStyle& style,
                         const std::string& picture) {
    if (format == ComparisonFormat::markdown) return to_markdown(document);
    if (format != ComparisonFormat::html) return to_terminal(document, style.colour);
    std::string main = wide_cards(document);
    if (!picture.empty()) {
        main += fmt::format(
            R"(<img class="picture" alt="The changes as a flamegraph" src="data:image/svg+xml;base64,{}">)",
            to_base64(as_bytes(picture)));
    }
    return html_page(
        "Cost comparison",
        fmt::format("<header><h1>Cost comparison</h1></header>\n<main>\n{}</main>\n", main));
}

profile::OrderedJson amount_json(std::optional<uint64_t> amount) {
    return amount ? profile::OrderedJson(*amount) : nullptr;
}

profile::OrderedJson change_json(const profile::BaselineChange& change) {
    const auto side = [](const std::optional<profile::BaselineCall>& call) {
        profile::OrderedJson json;
        if (!call) return json;
        for (const profile::Figure figure : profile::all_figures) {
            json[std::string(profile::figure_name(figure))] =
                amount_json(call->figures.at(static_cast<size_t>(figure)));
        }
        json["outcome"] = call->outcome;
        return json;
    };
    return {{"name", change.name},
            {"base", side(change.base)},
            {"new", side(change.next)},
            {"violations", change.violations}};
}

std::string changes_file(std::span<const NewFailure> failures, bool passed,
                         profile::OrderedJson calls) {
    auto failing = profile::OrderedJson::array();
    for (const NewFailure& failure : failures)
        failing.push_back({{"name", failure.call}, {"label", failure.label}});
    return profile::lay_out_json({{"format_version", 1},
                                  {"kind", "comparison"},
                                  {"new_failures", std::move(failing)},
                                  {"passed", passed},
                                  {"calls", std::move(calls)}});
}

}  // namespace costprof::report
