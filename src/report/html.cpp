// The whole report as one page that needs no network.

#include <fmt/core.h>

#include <algorithm>

#include "profile/queries.hpp"
#include "report/formats.hpp"
#include "report/sections/sections.hpp"
#include "report/viewer.hpp"
#include "report/wording.hpp"
#include "support/text.hpp"

namespace costprof::report {
namespace {

constexpr size_t page_ranked_rows = 10;
constexpr size_t page_listed_rows = 1000;

std::string html_tile(std::string_view title, uint64_t amount, std::string_view remark) {
    return fmt::format("<div><dt>{}</dt><dd><b>{}</b> {}</dd></div>\n", markup_text(title),
                       with_commas(amount), markup_text(remark));
}

std::string html_tiles(const profile::Profile& profile) {
    const profile::Amounts totals = profile::total_amounts(profile);
    const auto against_limit = [&](Metric metric) {
        const MetricWords& words = words_for(metric);
        const auto& resources = profile.facts.resources;
        const auto resource = std::ranges::find(resources, words.name, &record::Resource::key);
        std::string remark(words.unit);
        if (resource != resources.end() && resource->limit != 0) {
            remark += ", " + percent(share_of(totals[metric], resource->limit)) +
                      " of the network's limit";
        }
        return html_tile(words.title, totals[metric], remark);
    };
    std::string html = against_limit(Metric::cpu) + against_limit(Metric::memory);
    if (const auto fee = profile::figure_of(profile, profile::Figure::fee)) {
        html += html_tile("Fee", *fee, profile.facts.fee_unit);
    }
    return html + html_tile("Host calls", totals.host_calls, "");
}

Section warnings_section(const profile::Profile& profile) {
    Section section{"Warnings"};
    for (const std::string& warning : profile.facts.warnings)
        section.say_lines(warning, Tone::warning);
    return section;
}

}  // namespace

std::string render_html(const profile::Profile& profile, Metric metric) {
    Document verdict = verdict_sections(profile, {});
    verdict.push_back(caught_section(profile, page_listed_rows));
    verdict.push_back(variables_section(profile));
    verdict.push_back(warnings_section(profile));
    const Document cards{limits_section(profile),
                         fee_section(profile),
                         contracts_section(profile, metric, page_listed_rows),
                         storage_section(profile, page_listed_rows),
                         host_costs_section(profile),
                         unexecuted_section(profile, page_ranked_rows, 0)};
    const Document wide_cards{lines_section(profile, metric, page_ranked_rows),
                              emitted_section(profile, page_listed_rows), trace_section(profile),
                              notes_section(profile)};
    return fmt::format(
        R"html(<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,">
<title>{title} · cost profile</title>
<style>
{styles}</style>
</head>
<body>
<header><h1>Cost profile</h1><span class="dim">{chain}</span><button id="theme" type="button">Dark theme</button></header>
<main>
<div id="verdict" class="{status}">
{verdict}</div>
<dl id="totals">
{tiles}</dl>
<section id="flame" aria-label="Flamegraph"><noscript>The flamegraph and the source need JavaScript.</noscript></section>
<div id="explorer">
<section id="functions" aria-label="Functions"></section>
<section id="source" aria-label="Source"></section>
</div>
<div class="cards">
{cards}</div>
<div class="cards wide">
{wide_cards}</div>
</main>
<script id="data" type="application/json">{data}</script>
<script>
{script}</script>
</body>
</html>
)html",
        fmt::arg("title", markup_text(title_of(profile))), fmt::arg("styles", page_styles()),
        fmt::arg("chain", markup_text(chain_of(profile))),
        fmt::arg("status", profile.failure ? "failed" : "ok"),
        fmt::arg("verdict", to_html(verdict)), fmt::arg("tiles", html_tiles(profile)),
        fmt::arg("cards", to_html(cards)), fmt::arg("wide_cards", to_html(wide_cards)),
        fmt::arg("data", page_data(profile, metric)), fmt::arg("script", page_script()));
}

}  // namespace costprof::report
