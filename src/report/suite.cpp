#include "report/sections/suite.hpp"

#include <fmt/core.h>

#include "report/changes.hpp"
#include "report/gzip.hpp"
#include "report/page.hpp"
#include "report/sections/sections.hpp"
#include "report/viewer.hpp"
#include "report/wording.hpp"
#include "support/bytes.hpp"

namespace costprof::report {
namespace {

void append_sections(Document& document, const Document& more) {
    document.insert(document.end(), more.begin(), more.end());
}

/// What needs attention comes last, where a terminal leaves it in view.
Document suite_summary(const profile::Suite& suite, const Document& changes, Detail detail) {
    if (detail == Detail::quiet) {
        // The last of the changes is the gate's verdict.
        return {changes.empty() ? Section{} : changes.back(), suite_verdict(suite)};
    }
    const size_t listed = detail == Detail::verbose ? SIZE_MAX : 10;
    Document document{suite_functions_section(suite),
                      suite_advice_section(suite, detail == Detail::verbose ? SIZE_MAX : 5, detail),
                      coverage_section(suite, 0),
                      not_profiled_section(suite),
                      failed_calls_section(suite, listed),
                      findings_section(suite, listed)};
    append_sections(document, failed_tests_sections(suite, listed));
    append_sections(document, changes);
    document.push_back(suite_verdict(suite));
    return document;
}

/// Short enough for a pull request's comment. With a baseline, what changed replaces the costs.
Document suite_comment(const profile::Suite& suite, const Document& changes) {
    constexpr size_t listed = 10;
    Document document{suite_verdict(suite)};
    for (const std::string& warning : suite.warnings)
        document.front().say_lines(warning, Tone::warning);
    append_sections(document, changes);
    append_sections(document, failed_tests_sections(suite, listed));
    document.push_back(findings_section(suite, listed));
    if (changes.empty()) document.push_back(suite_functions_section(suite));
    append_sections(document, {coverage_section(suite, 0), not_profiled_section(suite)});
    return document;
}

std::string suite_html(const profile::Suite& suite, const Document& changes, Metric metric) {
    constexpr size_t listed = 200;
    const std::string title =
        suite.benchmarks ? "Cost of the benchmarks" : "Cost of the tests' calls";
    Document verdict{suite_verdict(suite)};
    for (const std::string& warning : suite.warnings)
        verdict.front().say_lines(warning, Tone::warning);
    Document first = failed_tests_sections(suite, listed);
    append_sections(first, changes);
    first.push_back(findings_section(suite, listed));
    const Document last{coverage_section(suite, SIZE_MAX), suite_limits_section(suite),
                        failed_calls_section(suite, listed), not_profiled_section(suite)};
    std::string body = fmt::format(
        R"html({}<main id="suite">
{}{}<div id="by-function">{}</div>
<div class="cards wide"><section id="calls" aria-label="Calls"></section></div>
{}{}{}{}</main>
{}{}<script id="viewer">
{}</script>
)html",
        page_header(title, chain_of(suite.merged)), verdict_card(verdict, !suite.passed),
        wide_cards(first), wide_cards({suite_functions_section(suite)}), explorer_cards(),
        wide_cards({suite_advice_section(suite, listed, Detail::verbose)}), ranking_cards(),
        wide_cards(last), data_element("data", merged_data(suite, metric)),
        data_element("call-data", calls_data(suite)), page_script());
    for (size_t index = 0; index < suite.pages.size(); ++index) {
        body += fmt::format("<script id=\"page-{}\" type=\"text/plain\">{}</script>\n", index,
                            to_base64(as_bytes(suite.pages[index])));
    }
    body += "<script>\n" + suite_script() + "</script>\n";
    return html_page(title, body);
}

std::string suite_lcov(const profile::Suite& suite) {
    std::string text;
    for (const profile::CoveredFile& file : suite.coverage) {
        text += fmt::format("TN:\nSF:{}\n", file.path);
        for (const auto& [line, runs] : file.runs) text += fmt::format("DA:{},{}\n", line, runs);
        text += fmt::format("LF:{}\nLH:{}\nend_of_record\n", file.runs.size(), file.lines_run());
    }
    return text;
}

}  // namespace

std::string packed_page(const profile::Profile& profile, const profile::SuiteCall& call,
                        Metric metric) {
    if (metric == Metric::cpu) metric = default_metric(profile);
    // The data is JSON on one line.
    return gzipped(page_data(profile, metric, false) + "\n" +
                   profile_body(profile, call_findings_section(call)));
}

std::string render_suite(const profile::Suite& suite, const profile::BaselineComparison* changes,
                         SuiteFormat format, std::optional<Metric> chosen, const TextStyle& style) {
    const Metric metric = chosen.value_or(Metric::cpu);
    const auto changed = [&](size_t most_rows) {
        return changes != nullptr ? baseline_sections(*changes, metric, most_rows) : Document();
    };
    switch (format) {
        case SuiteFormat::html:
            return suite_html(suite, changed(1000), metric);
        case SuiteFormat::json:
            return profile::to_json(suite);
        case SuiteFormat::markdown:
            return to_markdown(suite_comment(suite, changed(50)));
        case SuiteFormat::lcov:
            return suite_lcov(suite);
        case SuiteFormat::text:
            break;
    }
    return to_terminal(suite_summary(suite, changed(20), style.detail), style.colour);
}

}  // namespace costprof::report
