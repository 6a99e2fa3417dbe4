#pragma once

// Formats numbers and names the same way for every report.

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "report/report.hpp"

namespace costprof::report {

constexpr std::array all_metrics{Metric::cpu, Metric::memory, Metric::hostcalls, Metric::fee};

struct MetricWords {
    /// As `--metric` takes it.
    std::string_view name;
    std::string_view title;
    std::string_view unit;
};

MetricWords words_for(Metric metric, profile::Platform platform = profile::Platform::soroban);

/// Returns 0 if `whole` is 0.
double share_of(uint64_t part, uint64_t whole);
/// "12.3%". A non-zero share is never shown as "0.0%".
std::string percent(double share);
/// "+1,200" or "-35".
std::string signed_change(uint64_t base, uint64_t next);
/// "+12.5%". Empty if nothing changed or `base` is 0.
std::string relative_change(uint64_t base, uint64_t next);
/// "1 call", "1,200 calls".
std::string counted(uint64_t count, std::string_view noun);

/// The call, or failing that the profile's name.
std::string title_of(const profile::Profile& profile);
/// The chain and its cost schedule: "Soroban, protocol 29".
std::string chain_of(const profile::Profile& profile);
/// Its path, told apart from any equal one: "[pool] src/lib.rs", "[pool #2] src/lib.rs".
std::string file_label(const profile::Profile& profile, profile::FileId id);

/// Counts code points, as an approximation of columns.
size_t text_width(std::string_view text);
std::string_view first_characters(std::string_view text, size_t count);
/// At most `width` wide, ending in an ellipsis if it was cut.
std::string clipped(std::string_view text, size_t width);
/// Breaks at spaces, and within a word that is too long. The last of `most_lines` is clipped.
std::vector<std::string> wrapped(std::string_view text, size_t width, size_t most_lines);
std::string expand_tabs(std::string_view text);

/// Safe as the text of an XML or HTML element, and as an attribute's quoted value.
std::string markup_text(std::string_view text);

}  // namespace costprof::report
