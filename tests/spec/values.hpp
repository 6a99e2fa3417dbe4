#pragma once

// Values as `wast2json` writes them.

#include <nlohmann/json.hpp>
#include <span>
#include <vector>

#include "engine/instance.hpp"

namespace costprof::spec {

std::vector<engine::Cell> cells_of(const nlohmann::json& values);

/// `expected` may ask for a kind of NaN instead of exact bits.
bool matches(const nlohmann::json& expected, std::span<const engine::Cell> found);

}  // namespace costprof::spec
