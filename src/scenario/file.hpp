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

struct Scenario {
    std::vector<Step> steps;
    /// Its own, and those that it includes.
    std::vector<std::filesystem::path> files;
};

Scenario read_scenario(const std::filesystem::path& file);

/// `file` is named in errors, and paths in the scenario are relative to it.
std::vector<Step> parse_scenario(std::string_view text, const std::filesystem::path& file);

std::optional<std::string> profile_name(const Step& step);

/// The module that a step uploads, deploys or upgrades to, if it does.
const ModuleFile* module_of(const Step& step);

}  // namespace costprof::scenario
