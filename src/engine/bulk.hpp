#pragma once

// Instructions on whole memories and tables.

#include <cstring>
#include <span>

#include "engine/fuel_counter.hpp"
#include "engine/instance.hpp"
#include "engine/op.hpp"

namespace costprof::engine {

constexpr bool in_range(uint64_t start, uint64_t count, uint64_t size) {
    return count <= size && start <= size - count;
}

/// False, with nothing copied, if either range is out of bounds. They may overlap.
template <typename T>
bool copy_range(std::span<T> to, uint64_t to_start, std::span<const T> from, uint64_t from_start,
                uint64_t count) {
    if (!in_range(to_start, count, to.size()) || !in_range(from_start, count, from.size())) {
        return false;
    }
    if (count != 0) std::memmove(&to[to_start], &from[from_start], count * sizeof(T));
    return true;
}

/// Runs an instruction that has no handler; its result replaces its first operand. Any
/// size-dependent cost is taken from `fuel` and added to the instruction's counter.
Trap run_bulk_instruction(const Op& op, const Registers& r, Instance& instance, FuelCounter& fuel);

}  // namespace costprof::engine
