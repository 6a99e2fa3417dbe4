#pragma once

// A scenario file becomes steps. docs/scenarios.md has the format.

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "scenario/plan.hpp"

namespace costprof::scenario {

constexpr size_t max_steps = 100'000;
/// Of all the steps' text, once `repeat` is unrolled.
constexpr size_t max_unrolled_bytes = size_t{64} << 20;

std::vector<Step> read_scenario(const std::filesystem::path& file);

/// `file` is what errors name and what paths are relative to.
std::vector<Step> parse_scenario(std::string_view text, const std::filesystem::path& file);

std::optional<std::string> profile_name(const Step& step);

}  // namespace costprof::scenario
