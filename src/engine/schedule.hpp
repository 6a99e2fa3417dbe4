#pragma once

#include <array>
#include <cstdint>

#include "wasm/opcode.hpp"

namespace costprof::engine {

/// What instructions cost in fuel, and when they are charged.
struct Schedule {
    enum class Billing : uint8_t {
        /// Soroban. A function body, loop body or `if` arm is paid in full on entry. If the fuel is
        /// too low, the run traps and nothing is charged.
        regions,
        /// The Internet Computer. Each straight-line segment is paid on entry. Fuel may go below
        /// zero, which traps at the next function entry, loop head or bulk operation.
        segments,
    };

    Billing billing = Billing::segments;
    /// Indexed by `wasm::Opcode`.
    std::array<uint32_t, wasm::opcode_count> costs{};
    /// Added to each region or, with segments, to the first segment of each function.
    uint32_t entry_cost = 1;
    /// How many units one fuel pays for, rounding the cost down; 0 means free. Locals (with
    /// parameters) are paid on entry, the others just before a bulk operation or `memory.grow`.
    uint32_t locals_per_fuel = 0;
    uint32_t bytes_per_fuel = 1;
    uint32_t elements_per_fuel = 1;
    uint32_t grown_bytes_per_fuel = 0;
    /// A call beyond either is a stack overflow. Each `Machine::call` counts from zero.
    uint32_t max_call_depth = 100'000;
    uint32_t max_stack_cells = 1U << 22;

    // Quirks of wasmi, Soroban's interpreter, which must be copied to get the same costs.

    /// The size of a bulk memory operation is sign-extended from 32 bits before it is charged, so
    /// a size of 2 GiB or more always runs out of fuel.
    bool sign_extends_bulk_size = false;
    /// The `end` of a function body costs what a `return` does.
    bool bills_last_end_as_return = false;
    /// A `br_if` that leaves the function costs nothing.
    bool br_if_out_of_body_is_free = false;
    /// The results of a block in unreachable code make the frame larger, so the stack overflows
    /// sooner.
    bool dead_block_results_take_stack = false;

    uint32_t& cost(wasm::Opcode opcode) { return costs[static_cast<size_t>(opcode)]; }
    [[nodiscard]] uint32_t cost(wasm::Opcode opcode) const {
        return costs[static_cast<size_t>(opcode)];
    }
};

}  // namespace costprof::engine
