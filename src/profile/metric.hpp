#pragma once

#include <cstdint>

namespace costprof::profile {

/// What a flamegraph's width shows, and what a table is sorted by.
enum class Metric : uint8_t { cpu, memory, hostcalls };

}  // namespace costprof::profile
