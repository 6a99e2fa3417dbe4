#pragma once

// The styles, scripts (from viewer/) and data embedded in the SVG picture and the HTML page. The
// data is JSON without `<`, `>` or `&`, so no text in it can close the element that holds it.

#include <string>

#include "report/flame/flame.hpp"

namespace costprof::report {

std::string picture_styles();
std::string picture_script();
std::string picture_data(const Flame& flame);

std::string page_styles();
std::string page_script();
/// Without `has_text`, a source file has only an id, by which a suite's page finds its text.
std::string page_data(const profile::Profile& profile, Metric metric, bool has_text = true);

std::string suite_script();
/// For the page of all calls merged, with the lines that none ran.
std::string merged_data(const profile::Suite& suite, Metric metric);
std::string calls_data(const profile::Suite& suite);

}  // namespace costprof::report
