#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace costprof {

/// Whole shares that sum to `total`, each within 1 of its proportion. They are all 0 if the weights
/// are.
std::vector<uint64_t> apportion(uint64_t total, std::span<const uint64_t> weights);

}  // namespace costprof
