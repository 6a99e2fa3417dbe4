#pragma once

// The sections of a suite's reports. `most_rows` limits the length of a list.

#include "profile/suite.hpp"
#include "report/document/document.hpp"
#include "report/report.hpp"

namespace costprof::report {

/// The tests' verdict, and how many calls were reproduced.
Section suite_verdict(const profile::Suite& suite);
/// Each function's least, median and most, and the limit that it comes nearest to.
Section suite_functions_section(const profile::Suite& suite);
/// Each function's worst call against every limit.
Section suite_limits_section(const profile::Suite& suite);
/// The calls that pass in their test and would not on the network, or that differ there.
Section findings_section(const profile::Suite& suite, size_t most_rows);
Section call_findings_section(const profile::SuiteCall& call);
/// The calls that fail in a test that expects it.
Section failed_calls_section(const profile::Suite& suite, size_t most_rows);
Document failed_tests_sections(const profile::Suite& suite, size_t most_rows);
Section coverage_section(const profile::Suite& suite, size_t most_rows);
Section suite_advice_section(const profile::Suite& suite, size_t most, Detail detail);
Section not_profiled_section(const profile::Suite& suite);

/// What `suite_verdict` and `suite_functions_section` give for a suite of benchmarks.
Section benchmarks_verdict(const profile::Suite& suite);
Section benchmarks_section(const profile::Suite& suite);

/// "differs", "refused", "mocked", or nothing.
std::string remark_on(const profile::SuiteCall& call);
/// Its index in the suite's merged profile.
profile::FileId file_of(const profile::Suite& suite, const profile::CoveredFile& file);

}  // namespace costprof::report
