#pragma once

// Renders a profile as a file or as terminal text. The same profile always gives the same bytes.

#include <optional>
#include <string>
#include <string_view>

#include "profile/baseline.hpp"
#include "profile/comparison.hpp"
#include "profile/metric.hpp"
#include "profile/profile.hpp"

namespace costprof::report {

enum class Format : uint8_t { svg, html, json, folded, pprof, speedscope };
using profile::Metric;

/// Memory if the call ran out of it, or the network would refuse it for that. Otherwise CPU.
Metric default_metric(const profile::Profile& profile);

/// Without a metric, what people read has the `default_metric`, and what programs read has CPU.
std::string render(const profile::Profile& profile, Format format, std::optional<Metric> chosen);

/// How much a summary says: the verdict alone, what fits a screen, or all.
enum class Detail : uint8_t { quiet, brief, verbose };

struct TextStyle {
    bool colour = false;
    /// Whether to suggest `--find-cost` when a budget ran out.
    bool suggest_find_cost = true;
    Detail detail = Detail::brief;
};

/// A brief one of a call that succeeded has at most this many lines.
constexpr size_t brief_summary_lines = 27;

/// The verdict, the fee, the limits, where the cost went, and advice.
std::string summary(const profile::Profile& profile, std::optional<Metric> chosen,
                    const TextStyle& style);
/// The start of the summary of a call that failed: its label, cause, line and backtrace.
std::string failure_text(const profile::Profile& profile);

/// What `--trace` prints.
std::string trace_text(const profile::Profile& profile, const TextStyle& style);
/// What `--find-cost` prints.
std::string found_cost_text(const profile::Profile& profile, const TextStyle& style);

enum class ComparisonFormat : uint8_t { text, markdown, svg, json, html };

/// The calls that now fail, whether the gates passed, and what changed. `style` applies only to the
/// text format.
std::string render_comparison(const profile::Comparison& comparison, ComparisonFormat format,
                              std::optional<Metric> chosen, const TextStyle& style);
/// Throws `InputError` for SVG, since a baseline has no stacks.
std::string render_comparison(const profile::BaselineComparison& comparison,
                              ComparisonFormat format, std::optional<Metric> metric,
                              const TextStyle& style);

enum class SuiteFormat : uint8_t { html, json, markdown, lcov, text };

/// `changes` are those from a baseline, and may be null. HTML needs the suite's `pages`.
std::string render_suite(const profile::Suite& suite, const profile::BaselineComparison* changes,
                         SuiteFormat format, std::optional<Metric> chosen, const TextStyle& style);
/// One call's report, for a suite's `pages`. In a suite of CPU it opens on its `default_metric`.
std::string packed_page(const profile::Profile& profile, const profile::SuiteCall& call,
                        Metric metric);

}  // namespace costprof::report
