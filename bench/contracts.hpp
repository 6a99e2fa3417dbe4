#pragma once

// The calls that the engine's speed is measured on.

#include <array>
#include <cstdint>

#include "measure.hpp"

namespace costprof::bench {

/// A function of the `compute` example, which takes one `u32`.
struct ComputeCall {
    const char* title;
    const char* function;
    const char* parameter;
    uint32_t argument;
    /// Against the reference.
    double goal;
};

constexpr std::array<ComputeCall, 3> compute_calls = {{
    {"arithmetic in a loop", "arithmetic", "--rounds", 1'000'000, 0.33},
    {"insertion sort in linear memory", "sort", "--count", 2'000, 0.33},
    {"recursive calls", "fibonacci", "--n", 28, 1.0},
}};

std::filesystem::path case_of(const ComputeCall& call);

/// `profile_case` on a saved case, which must succeed.
Timed profiling_time(const std::filesystem::path& case_folder, int repeat);

}  // namespace costprof::bench
