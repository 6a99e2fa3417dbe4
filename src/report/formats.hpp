#pragma once

// One function, and one file, for each format that `render` offers.

#include <string>

#include "report/report.hpp"

namespace costprof::report {

std::string render_svg(const profile::Profile& profile, Metric metric);
std::string render_html(const profile::Profile& profile, Metric metric);
std::string render_folded(const profile::Profile& profile, Metric metric);
std::string render_pprof(const profile::Profile& profile, Metric metric);
std::string render_speedscope(const profile::Profile& profile, Metric metric);

}  // namespace costprof::report
