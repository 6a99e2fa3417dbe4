#pragma once

// The parts of the HTML reports.

#include <string>
#include <string_view>

#include "report/document/document.hpp"
#include "report/report.hpp"

namespace costprof::report {

/// A whole file, with the styles. It may load nothing.
std::string html_page(std::string_view title, std::string_view body);
std::string page_header(std::string_view heading, std::string_view remark);
std::string verdict_card(const Document& verdict, bool failed);
/// The places that `page_script` draws the flamegraph, the functions and the source into.
std::string_view explorer_cards();
/// The same, for the lines and the contracts, which follow the metric.
std::string_view ranking_cards();
std::string wide_cards(const Document& cards);
/// JSON from viewer.hpp, for a script to read.
std::string data_element(std::string_view id, std::string_view json);

/// A profile's page without its data and its script. `findings` go under the verdict.
std::string profile_body(const profile::Profile& profile, const Section& findings = {});

}  // namespace costprof::report
