#pragma once

// Timing and printing. Every figure is a ratio of two measurements that took turns in one run.

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "support/process.hpp"
#include "testing/paths.hpp"

namespace costprof::bench {

using Words = std::vector<std::string>;
/// One measurement, in seconds.
using Timed = std::function<double()>;

double seconds_of(const std::function<void()>& work);
/// The best of `repeat` runs.
Timed best_of(int repeat, std::function<void()> work);

/// Runs the profiler in a scratch folder; throws unless it exits with `status`.
Finished run_profiler(const Words& arguments, int status = 0);
Timed command_time(const Words& arguments);
/// A path in that folder.
std::filesystem::path scratch(std::string_view name);
/// The folder of the case that these arguments make.
std::filesystem::path saved_case(Words arguments, std::string_view name);

void print_heading(std::string_view title, std::string_view first, std::string_view second);
/// A `goal` of 0 is none.
void print_row(std::string_view title, double first, double second, std::string_view unit,
               double goal);
/// Lets the two take turns, and prints the turn with the median ratio.
void compare_times(std::string_view title, const Timed& first, const Timed& second, double goal);

// The groups of rows.
void memory_rows();
void heap_rows();
void snapshot_rows();
void scaling_rows();
void reference_rows();
void twin_rows();
void debugger_rows();
void suite_rows();
void wasmi_rows();
void wasmtime_rows();

}  // namespace costprof::bench
