#pragma once

// The figures and the outcome of each call, as a small text file. docs/compare.md has its format.

#include <filesystem>
#include <map>
#include <span>
#include <string>

#include "profile/suite.hpp"

namespace costprof::profile {

struct BaselineCall {
    Figures figures;
    /// The result or the label. A long one is cut, and ends in a digest of the whole.
    std::string outcome;

    bool operator==(const BaselineCall&) const = default;
};

/// By "PACKAGE TEST CALL". A test's later calls of one function end in " #2", " #3".
using Baseline = std::map<std::string, BaselineCall>;

Baseline baseline_of(std::span<const SuiteCall> calls);
std::string baseline_text(const Baseline& baseline);

/// From a baseline's text or a saved suite; nothing if the text is neither. Throws `InputError`.
std::optional<Baseline> parse_baseline(std::string_view text, std::string_view origin);
Baseline load_baseline(const std::filesystem::path& file);

struct BaselineChange {
    std::string name;
    /// At least one side is present, and they differ.
    std::optional<BaselineCall> base;
    std::optional<BaselineCall> next;
    std::vector<std::string> violations;

    /// Whether the new side ends in a failure's label that the base did not end in.
    [[nodiscard]] bool is_new_failure() const;
};

struct BaselineComparison {
    std::vector<Gate> gates;
    std::vector<BaselineChange> changes;
    uint64_t unchanged = 0;
    /// The base's calls that a run of only some tests did not make.
    uint64_t not_run = 0;
    /// How to accept the changes; may be empty.
    std::string acceptance;

    [[nodiscard]] bool passed() const;
};

/// If `next` is of only some tests, a call that it lacks is no change.
BaselineComparison compare_baselines(const Baseline& base, const Baseline& next,
                                     std::span<const Gate> gates, bool is_partial = false);

}  // namespace costprof::profile
