#pragma once

// What the comparisons of profiles and of baselines share.

#include <span>

#include "profile/json_text.hpp"
#include "report/document/document.hpp"
#include "report/report.hpp"

namespace costprof::report {

/// A table with the standard change columns, followed by `own`.
Table change_table(std::initializer_list<Column> own);
/// With `now_fails`, a fall is not shown as a saving.
void add_change(Table& table, std::optional<uint64_t> base, std::optional<uint64_t> next,
                const Line& own, bool now_fails);

/// A whole call has no figure for its host calls, so those give the CPU.
std::pair<profile::Figure, std::string_view> figure_for(Metric metric);

struct Violation {
    std::string call;
    std::string text;
};

/// A call that fails as it did not in the base.
struct NewFailure {
    std::string call;
    std::string label;
    /// A baseline has neither.
    std::string place;
    std::string message;
};

/// What leads a comparison. Empty if there are none.
Section new_failures_section(std::span<const NewFailure> failures, size_t most);

/// Empty if there are no gates.
Section gate_section(std::span<const profile::Gate> gates, std::span<const Violation> violations,
                     size_t most);

/// What changed from a baseline, and whether the gates passed.
Document baseline_sections(const profile::BaselineComparison& comparison, Metric metric,
                           size_t most_rows);

/// As text, Markdown or HTML. The last shows `picture`, an SVG, if there is one.
std::string changes_text(const Document& document, ComparisonFormat format, const TextStyle& style,
                         const std::string& picture);

profile::OrderedJson amount_json(std::optional<uint64_t> amount);
profile::OrderedJson change_json(const profile::BaselineChange& change);
std::string changes_file(std::span<const NewFailure> failures, bool passed,
                         profile::OrderedJson calls);

}  // namespace costprof::report
