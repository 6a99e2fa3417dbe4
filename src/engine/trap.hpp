#pragma once

#include <cstdint>
#include <string_view>

namespace costprof::engine {

enum class Trap : uint8_t {
    none,
    unreachable,
    memory_out_of_bounds,
    table_out_of_bounds,
    indirect_call_to_null,
    division_by_zero,
    integer_overflow,
    bad_conversion_to_integer,
    stack_overflow,
    bad_signature,
    out_of_fuel,
    growth_limited,  ///< a limiter answered `Growth::trap`
    host,            ///< a host function failed; the host has the reason
    interrupted,     ///< the poll callback said to stop
};

/// The name used in failure labels: "MemoryOutOfBounds".
std::string_view trap_name(Trap trap);

}  // namespace costprof::engine
