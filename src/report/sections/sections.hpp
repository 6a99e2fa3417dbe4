#pragma once

// The sections that the terminal summary and the HTML report share. Each is empty if the profile
// has no data for it. `most_rows` limits the length of a table.

#include "report/document/document.hpp"
#include "report/report.hpp"

namespace costprof::report {

// verdict.cpp

/// How the call ended and why, from the network's own outcome down to the backtrace.
Document verdict_sections(const profile::Profile& profile, const TextStyle& style);
/// The call, and how it ended.
Paragraph headline(const profile::Profile& profile);
Section network_section(const profile::Profile& profile);
Section found_cost_section(const profile::Profile& profile);
/// `Detail::verbose` adds the cause of each.
Section caught_section(const profile::Profile& profile, size_t most_rows, Detail detail);

// refusals.cpp

/// Whether the verdict is that the network would refuse the call.
bool is_refused(const profile::Profile& profile);
/// The first refusal's line, and the other refusals with theirs.
std::vector<Block> refusal_details(const profile::Profile& profile);

// authorisations.cpp

Section authorisations_section(const profile::Profile& profile, size_t most_rows);
/// Who signed, on one line.
void say_signers(Section& section, const profile::Profile& profile);

// backtrace.cpp

/// The frame that a failure is blamed on, or null if it has no backtrace.
const profile::BacktraceFrame* blamed_frame(const profile::Failure& failure);
/// "in [pool] swap at src/pool.rs:88:9", or as much of that as is known.
std::string blamed_place(const profile::Profile& profile, const profile::Failure& failure);
/// The same, with "(inferred)" after it if it is not certain.
std::string qualified_place(const profile::Profile& profile, const profile::Failure& failure);
/// The line with a caret under the column, as a compiler quotes it.
Listing quote_line(const profile::Profile& profile, const profile::BacktraceFrame& frame);
Section backtrace_section(const profile::Profile& profile, const profile::Failure& failure);

// variables.cpp

/// The few of a frame's variables that its line, or the lines just above, name.
Listing nearest_variables(const profile::Profile& profile, const profile::BacktraceFrame& frame);
/// All variables of every failure's frames.
Section variables_section(const profile::Profile& profile);

// limits.cpp

Section limits_section(const profile::Profile& profile);
Section made_up_section(const profile::Profile& profile);
/// The totals, the nearest of the other limits, and any that is passed.
std::vector<Block> brief_limits(const profile::Profile& profile);

// fee.cpp

/// By the network's own parts.
Section fee_section(const profile::Profile& profile);
/// Its biggest parts, with each entry as one.
Section brief_fee_section(const profile::Profile& profile, size_t most_rows);
Section entries_section(const profile::Profile& profile, size_t most_rows);

// effects.cpp

Section state_section(const profile::Profile& profile, size_t most_rows);
Section call_tree_section(const profile::Profile& profile, size_t most_rows);

// advice.cpp

/// `where` is its line, and may be empty.
void add_advice(Section& section, const profile::Advice& advice, const Span& where, Detail detail);
Section advice_section(const profile::Profile& profile, size_t most, Detail detail);

// costs.cpp

/// "DWARF, from pool.wasm".
std::string symbols_origin(const profile::Profile& profile, const std::string& name);
Section contracts_section(const profile::Profile& profile, Metric metric, size_t most_rows);
Section functions_section(const profile::Profile& profile, Metric metric, size_t most_rows);
Section lines_section(const profile::Profile& profile, Metric metric, size_t most_rows);
/// Has no tables if the unexecuted cost is less than `least_share` of the CPU total.
Section unexecuted_section(const profile::Profile& profile, size_t most_rows, double least_share);
/// The parts of `instantiate` and of `transaction`.
Section fixed_costs_section(const profile::Profile& profile);
Section host_costs_section(const profile::Profile& profile);

// activity.cpp

Section storage_section(const profile::Profile& profile, size_t most_rows);
Section emitted_section(const profile::Profile& profile, size_t most_rows);
Section notes_section(const profile::Profile& profile);

// trace.cpp

Section trace_section(const profile::Profile& profile);

}  // namespace costprof::report
