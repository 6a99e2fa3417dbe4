// The whole report as one page that needs no network.

#include <fmt/core.h>

#include <algorithm>

#include "profile/queries.hpp"
#include "report/formats.hpp"
#include "report/page.hpp"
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

std::string profile_body(const profile::Profile& profile, const Section& findings) {
    Document verdict = verdict_sections(profile, {});
    verdict.push_back(made_up_section(profile));
    verdict.push_back(findings);
    verdict.push_back(caught_section(profile, page_listed_rows, Detail::verbose));
    verdict.push_back(variables_section(profile));
    verdict.push_back(warnings_section(profile));
    const Document cards{limits_section(profile), fee_section(profile),
                         fixed_costs_section(profile), storage_section(profile, page_listed_rows)};
    const Document first{advice_section(profile, SIZE_MAX, Detail::verbose)};
    const Document wide{host_costs_section(profile),
                        unexecuted_section(profile, page_ranked_rows, 0),
                        entries_section(profile, page_listed_rows),
                        call_tree_section(profile, page_listed_rows),
                        authorisations_section(profile, page_listed_rows),
                        state_section(profile, page_listed_rows),
                        emitted_section(profile, page_listed_rows),
                        trace_section(profile),
                        notes_section(profile)};
    return fmt::format(
        "{}<main>\n{}<dl id=\"totals\">\n{}</dl>\n{}{}{}<div "
        "class=\"cards\">\n{}</div>\n{}</main>\n",
        page_header("Cost profile", chain_of(profile)),
        verdict_card(verdict, profile.failure || is_refused(profile)), html_tiles(profile),
        explorer_cards(), profile.advice.empty() ? "" : wide_cards(first), ranking_cards(),
        to_html(cards), wide_cards(wide));
}

std::string render_html(const profile::Profile& profile, Metric metric) {
    return html_page(title_of(profile) + " · cost profile",
                     fmt::format("{}{}<script>\n{}</script>\n", profile_body(profile),
                                 data_element("data", page_data(profile, metric)), page_script()));
}

}  // namespace costprof::report
