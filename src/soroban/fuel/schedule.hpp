#pragma once

#include <cstdint>

#include "engine/schedule.hpp"

namespace costprof::soroban {

/// The fuel costs that the Soroban host gives to wasmi, its interpreter.
struct SorobanFuel {
    uint32_t base = 1;
    /// For an instruction on a global, or on a whole memory, table or segment.
    uint32_t entity = 3;
    uint32_t load = 2;
    uint32_t store = 1;
    uint32_t call = 67;
};

/// Makes the engine charge fuel and overflow its stack exactly as wasmi does.
engine::Schedule soroban_schedule(const SorobanFuel& fuel = {});

}  // namespace costprof::soroban
