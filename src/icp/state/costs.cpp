#include "icp/state/costs.hpp"

#include <initializer_list>

namespace costprof::icp {
namespace {

void set_cost(engine::Schedule& schedule, uint32_t cost,
              std::initializer_list<wasm::Opcode> opcodes) {
    for (const wasm::Opcode opcode : opcodes) schedule.cost(opcode) = cost;
}

void set_core_costs(engine::Schedule& schedule) {
    using enum wasm::Opcode;
    set_cost(schedule, 0, {block, loop, else_, end});
    set_cost(schedule, 2, {if_, br, br_if, br_table, global_get, global_set});
    set_cost(schedule, 3, {return_call});
    set_cost(schedule, 5, {call, table_get, table_set, ref_is_null});
    set_cost(schedule, 10,
             {call_indirect, i32_div_s, i32_div_u, i32_rem_s, i32_rem_u, i64_div_s, i64_div_u,
              i64_rem_s, i64_rem_u});
    set_cost(schedule, 20, {memory_size});
    set_cost(schedule, 60, {return_call_indirect});
    set_cost(
        schedule, 100,
        {table_size, memory_fill, memory_copy, memory_init, table_fill, table_copy, table_init});
    set_cost(schedule, 130, {ref_func});
    set_cost(schedule, 300, {memory_grow, table_grow, data_drop, elem_drop});
}

void set_float_costs(engine::Schedule& schedule) {
    using enum wasm::Opcode;
    set_cost(schedule, 2,
             {f32_add, f32_sub, f32_mul, f32_ceil, f32_floor, f32_trunc, f32_nearest, f32_copysign,
              f64_add, f64_sub, f64_mul, f64_ceil, f64_floor, f64_trunc, f64_nearest});
    set_cost(schedule, 3,
             {f32_eq, f32_ne, f32_lt, f32_gt, f32_le, f32_ge, f64_eq, f64_ne, f64_lt, f64_gt,
              f64_le, f64_ge, f32_convert_i32_s, f32_convert_i64_s, f64_convert_i32_s,
              f64_convert_i64_s, f32_div, f64_copysign});
    set_cost(schedule, 5, {f64_div, f32_sqrt});
    set_cost(schedule, 8, {f64_sqrt});
    set_cost(schedule, 16,
             {f32_convert_i32_u, f32_convert_i64_u, f64_convert_i32_u, f64_convert_i64_u});
    set_cost(schedule, 18, {f32_min, f32_max, f64_min, f64_max});
    set_cost(schedule, 20,
             {i32_trunc_f32_s, i32_trunc_f32_u, i32_trunc_f64_s, i32_trunc_f64_u, i64_trunc_f32_s,
              i64_trunc_f32_u, i64_trunc_f64_s, i64_trunc_f64_u, i32_trunc_sat_f32_s,
              i32_trunc_sat_f32_u, i32_trunc_sat_f64_s, i32_trunc_sat_f64_u, i64_trunc_sat_f32_s,
              i64_trunc_sat_f32_u, i64_trunc_sat_f64_s, i64_trunc_sat_f64_u});
}

void set_vector_costs(engine::Schedule& schedule) {
    using enum wasm::Opcode;
    set_cost(schedule, 2, {i8x16_lt_u, i8x16_gt_u, i16x8_lt_u, i16x8_gt_u, i32x4_lt_u, i32x4_gt_u});
    set_cost(schedule, 2,
             {i8x16_shr_u, i16x8_shl, i16x8_shr_s, i16x8_shr_u, i32x4_shl, i32x4_shr_s, i32x4_shr_u,
              i64x2_shl, i64x2_shr_u});
    set_cost(
        schedule, 2,
        {i16x8_extadd_pairwise_i8x16_u, i16x8_extmul_high_i8x16_s, i16x8_extmul_high_i8x16_u,
         i32x4_mul, i32x4_extmul_low_i16x8_s, i32x4_extmul_high_i16x8_s, i32x4_extmul_low_i16x8_u,
         i32x4_extmul_high_i16x8_u, i32x4_trunc_sat_f32x4_s, i32x4_trunc_sat_f64x2_s_zero});
    set_cost(schedule, 2,
             {f32x4_ceil, f32x4_floor, f32x4_trunc, f32x4_nearest, f32x4_abs, f32x4_neg, f32x4_add,
              f32x4_sub, f32x4_mul, f64x2_ceil, f64x2_floor, f64x2_trunc, f64x2_nearest, f64x2_abs,
              f64x2_neg, f64x2_add, f64x2_sub, f64x2_mul});
    set_cost(schedule, 3,
             {i8x16_shuffle, i8x16_popcnt, i8x16_shl, i8x16_shr_s, i64x2_shr_s,
              i32x4_extadd_pairwise_i16x8_u, i32x4_trunc_sat_f64x2_u_zero});
    set_cost(schedule, 4,
             {i64x2_mul, f32x4_min, f32x4_max, f64x2_min, i32x4_trunc_sat_f32x4_u,
              f32x4_convert_i32x4_u});
    set_cost(schedule, 5, {f32x4_sqrt, f64x2_max});
    set_cost(schedule, 10, {f32x4_div});
    set_cost(schedule, 12, {f64x2_div});
    set_cost(schedule, 14, {f64x2_sqrt});
}

}  // namespace

engine::Schedule replica_schedule(bool is_wasm64) {
    engine::Schedule schedule{.billing = engine::Schedule::Billing::segments};
    for (size_t opcode = 0; opcode < wasm::opcode_count; ++opcode) {
        const bool is_access = wasm::opcode_table[opcode].access_width() != 0;
        schedule.costs[opcode] = is_access && is_wasm64 ? 2 : 1;
    }
    set_core_costs(schedule);
    set_float_costs(schedule);
    set_vector_costs(schedule);
    return schedule;
}

}  // namespace costprof::icp
