#include "soroban/fuel/schedule.hpp"

namespace costprof::soroban {

engine::Schedule soroban_schedule(const SorobanFuel& fuel) {
    using enum wasm::Opcode;
    engine::Schedule schedule{.billing = engine::Schedule::Billing::regions,
                              .entry_cost = fuel.base,
                              .locals_per_fuel = 8,
                              .bytes_per_fuel = 64,
                              .elements_per_fuel = 8,
                              .grown_bytes_per_fuel = 64,
                              .max_call_depth = 1024,
                              .max_stack_cells = 128 * 1024,
                              .sign_extends_bulk_size = true,
                              .bills_last_end_as_return = true,
                              .br_if_out_of_body_is_free = true,
                              .dead_block_results_take_stack = true};
    for (size_t i = 0; i < wasm::opcode_count; ++i) {
        const wasm::OpcodeInfo& opcode = wasm::opcode_table[i];
        const uint32_t access = opcode.results().empty() ? fuel.store : fuel.load;
        schedule.costs[i] = opcode.access_width() != 0 ? access : fuel.base;
    }
    for (const wasm::Opcode opcode : {nop, block, loop, end}) schedule.cost(opcode) = 0;
    for (const wasm::Opcode opcode : {call, call_indirect}) schedule.cost(opcode) = fuel.call;
    for (const wasm::Opcode opcode :
         {global_get, global_set, memory_size, memory_grow, memory_init, memory_copy, memory_fill,
          data_drop, table_init, table_copy, elem_drop}) {
        schedule.cost(opcode) = fuel.entity;
    }
    return schedule;
}

}  // namespace costprof::soroban
