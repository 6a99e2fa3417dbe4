#pragma once

// What a canbench benchmark measures of itself.

#include <cstdint>
#include <map>
#include <string>

namespace costprof::record {

struct Measurement {
    /// A difference of `performance_counter`, so less than the whole message.
    uint64_t instructions = 0;
    /// Both in pages of 64 KiB.
    uint64_t heap_increase = 0;
    uint64_t stable_memory_increase = 0;

    bool operator==(const Measurement&) const = default;
};

struct BenchmarkResult {
    Measurement total;
    std::map<std::string, Measurement> scopes;

    bool operator==(const BenchmarkResult&) const = default;
};

}  // namespace costprof::record
