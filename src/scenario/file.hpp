#pragma once

// Parses a scenario file into steps. docs/scenarios.md describes the format.

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "scenario/plan.hpp"

namespace costprof::scenario {

constexpr size_t max_steps = 100'000;
/// The limit on the text of all steps, once `repeat` is unrolled.
constexpr size_t max_unrolled_bytes = size_t{64} << 20;

std::vector<Step> read_scenario(const std::filesystem::path& file);

/// `file` is named in errors, and paths in the scenario are relative to it.
std::vector<Step> parse_scenario(std::string_view text, const std::filesystem::path& file);

std::optional<std::string> profile_name(const Step& step);

}  // namespace costprof::scenario
