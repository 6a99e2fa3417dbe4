// SIMD, lane by lane; the compiler turns most of these loops back into vector instructions.

#include <algorithm>

#include "engine/handlers/dispatch.hpp"
#include "engine/handlers/numeric.hpp"

namespace costprof::engine {
namespace vectors {
namespace {

using namespace numeric;

template <typename T>
constexpr size_t lanes = 16 / sizeof(T);
template <typename T>
using Vector = std::array<T, lanes<T>>;

template <typename T, typename Field>
COSTPROF_STEP Vector<T> get(Field slot, const Registers& r) {
    Vector<T> vector;
    std::memcpy(vector.data(), r.frame + static_cast<Slot>(slot), sizeof vector);
    return vector;
}

/// Lane `i` of the result is `lane(i)`.
template <typename T, typename Lane>
COSTPROF_STEP const Op* build(const Op* op, Registers& r, Lane lane) {
    Vector<T> vector;
    // NOLINTNEXTLINE(bugprone-signed-char-misuse): a signed lane is meant to be sign-extended
    for (size_t i = 0; i < lanes<T>; ++i) vector[i] = static_cast<T>(lane(i));
    std::memcpy(r.frame + op->out, vector.data(), sizeof vector);
    return op + 1;
}

// clang-format off
template <typename T> T saturate(int a) {
    return static_cast<T>(std::clamp<int>(a, std::numeric_limits<T>::min(), std::numeric_limits<T>::max()));
}
template <typename T> T add_saturating(T a, T b) { return saturate<T>(a + b); }
template <typename T> T sub_saturating(T a, T b) { return saturate<T>(a - b); }
template <typename T> T lesser(T a, T b) { return b < a ? b : a; }
template <typename T> T greater(T a, T b) { return a < b ? b : a; }
template <typename T> T average(T a, T b) { return static_cast<T>((a + b + 1) / 2); }
template <typename T> T negate(T a) { return static_cast<T>(0 - a); }
template <typename T> T magnitude(T a) { return a >= sign_bit<T> ? negate(a) : a; }
i16 q15_product(i16 a, i16 b) { return saturate<i16>((a * b + 0x4000) >> 15); }
u64 complement(u64 a) { return ~a; }
u64 and_not(u64 a, u64 b) { return a & ~b; }
// clang-format on

/// Applies `function` to each lane from `first` on. Result lanes with no operand lane become zero.
template <auto function, size_t first = 0>
COSTPROF_STEP const Op* each(const Op* op, Registers& r) {
    using Result = ResultOf<function>;
    const auto a = get<OperandOf<function>>(op->x, r);
    return build<Result>(
        op, r, [&](size_t i) { return i < a.size() ? function(a[first + i]) : Result{}; });
}

template <auto function>
COSTPROF_STEP const Op* pairs(const Op* op, Registers& r) {
    using T = OperandOf<function>;
    const auto a = get<T>(op->x, r);
    const auto b = get<T>(op->y, r);
    return build<T>(op, r, [&](size_t i) { return function(a[i], b[i]); });
}

template <auto function, typename Mask = OperandOf<function>>
COSTPROF_STEP const Op* compare(const Op* op, Registers& r) {
    const auto a = get<OperandOf<function>>(op->x, r);
    const auto b = get<OperandOf<function>>(op->y, r);
    return build<Mask>(op, r, [&](size_t i) { return function(a[i], b[i]) ? -1 : 0; });
}

template <auto function>
COSTPROF_STEP const Op* shifted(const Op* op, Registers& r) {
    using T = OperandOf<function>;
    const auto a = get<T>(op->x, r);
    const auto count = static_cast<T>(operand<Source::slot>(op->y, r));
    return build<T>(op, r, [&](size_t i) { return function(a[i], count); });
}

template <typename To, typename From, size_t first>
COSTPROF_STEP const Op* wide_product(const Op* op, Registers& r) {
    const auto a = get<From>(op->x, r);
    const auto b = get<From>(op->y, r);
    return build<To>(op, r, [&](size_t i) { return To{a[first + i]} * To{b[first + i]}; });
}

template <typename To, typename From>
COSTPROF_STEP const Op* pairwise_sum(const Op* op, Registers& r) {
    const auto a = get<From>(op->x, r);
    return build<To>(op, r, [&](size_t i) { return a[2 * i] + a[2 * i + 1]; });
}

COSTPROF_STEP const Op* dot(const Op* op, Registers& r) {
    const auto a = get<i16>(op->x, r);
    const auto b = get<i16>(op->y, r);
    return build<u32>(op, r, [&](size_t i) {
        return i64{a[2 * i]} * b[2 * i] + i64{a[2 * i + 1]} * b[2 * i + 1];
    });
}

template <typename To, typename From>
COSTPROF_STEP const Op* narrow(const Op* op, Registers& r) {
    const auto a = get<From>(op->x, r);
    const auto b = get<From>(op->y, r);
    return build<To>(op, r,
                     [&](size_t i) { return saturate<To>(i < a.size() ? a[i] : b[i - a.size()]); });
}

COSTPROF_STEP const Op* select_bits(const Op* op, Registers& r) {
    const auto a = get<u64>(op->x, r);
    const auto b = get<u64>(op->y, r);
    const auto mask = get<u64>(op->counter, r);
    return build<u64>(op, r, [&](size_t i) { return (a[i] & mask[i]) | (b[i] & ~mask[i]); });
}

COSTPROF_STEP const Op* shuffle(const Op* op, Registers& r) {
    const std::array both{get<u8>(op->x, r), get<u8>(op->y, r)};
    const auto order = get<u8>(op->counter, r);
    return build<u8>(op, r, [&](size_t i) { return both[order[i] / 16][order[i] % 16]; });
}

COSTPROF_STEP const Op* swizzle(const Op* op, Registers& r) {
    const auto a = get<u8>(op->x, r);
    const auto order = get<u8>(op->y, r);
    return build<u8>(op, r, [&](size_t i) { return order[i] < 16 ? a[order[i]] : 0; });
}

template <typename T>
COSTPROF_STEP const Op* splat(const Op* op, Registers& r) {
    return build<T>(op, r, [&](size_t) { return r.frame[op->x]; });
}

template <typename T>
COSTPROF_STEP const Op* extract(const Op* op, Registers& r) {
    return produce(op, r, to_cell(get<T>(op->x, r)[op->cost]));
}

template <typename T>
COSTPROF_STEP const Op* replace(const Op* op, Registers& r) {
    const auto a = get<T>(op->x, r);
    const Cell value = operand<Source::slot>(op->y, r);
    return build<T>(op, r, [&](size_t i) { return i == op->cost ? value : a[i]; });
}

COSTPROF_STEP const Op* any_true(const Op* op, Registers& r) {
    return produce(op, r, to_cell((r.frame[op->x] | r.frame[op->x + 1]) != 0));
}

template <typename T>
COSTPROF_STEP const Op* all_true(const Op* op, Registers& r) {
    bool all = true;
    for (const T lane : get<T>(op->x, r)) all &= lane != 0;
    return produce(op, r, to_cell(all));
}

template <typename T>
COSTPROF_STEP const Op* sign_bits(const Op* op, Registers& r) {
    const auto a = get<T>(op->x, r);
    Cell bits = 0;
    for (size_t i = 0; i < a.size(); ++i) bits |= Cell{a[i] < 0} << i;
    return produce(op, r, bits);
}

enum class Fill : uint8_t { lanes, splat, zero, one_lane };

template <typename Stored, Fill fill, typename T = Stored>
COSTPROF_STEP const Op* load(const Op* op, Registers& r) {
    std::array<Stored, fill == Fill::lanes ? lanes<T> : 1> read;
    uint8_t* place = nullptr;
    if (!locate(op, r, r.frame[op->x], sizeof read, place)) {
        return raise(op, r, Trap::memory_out_of_bounds);
    }
    std::memcpy(read.data(), place, sizeof read);
    const auto others = fill == Fill::one_lane ? get<Stored>(op->counter, r) : Vector<Stored>{};
    return build<T>(op, r, [&](size_t i) {
        if (fill == Fill::lanes) return read[i % read.size()];
        return fill == Fill::splat || i == op->cost ? read[0] : others[i];
    });
}

/// Stores one lane. `v128.store` treats the whole vector as one 16-byte lane.
template <size_t width>
COSTPROF_STEP const Op* store(const Op* op, Registers& r) {
    uint8_t* place = nullptr;
    if (!locate(op, r, r.frame[op->x], width, place))
        return raise(op, r, Trap::memory_out_of_bounds);
    std::memcpy(place, get<u8>(op->counter, r).data() + op->cost * width, width);
    return op + 1;
}

Handler handler_for(wasm::Opcode opcode) {
    using enum wasm::Opcode;
    // clang-format off
    switch (opcode) {
        case v128_load: return handler<load<u64, Fill::lanes>>;
        case v128_load8x8_s: return handler<load<i8, Fill::lanes, i16>>;
        case v128_load8x8_u: return handler<load<u8, Fill::lanes, u16>>;
        case v128_load16x4_s: return handler<load<i16, Fill::lanes, i32>>;
        case v128_load16x4_u: return handler<load<u16, Fill::lanes, u32>>;
        case v128_load32x2_s: return handler<load<i32, Fill::lanes, i64>>;
        case v128_load32x2_u: return handler<load<u32, Fill::lanes, u64>>;
        case v128_load8_splat: return handler<load<u8, Fill::splat>>;
        case v128_load16_splat: return handler<load<u16, Fill::splat>>;
        case v128_load32_splat: return handler<load<u32, Fill::splat>>;
        case v128_load64_splat: return handler<load<u64, Fill::splat>>;
        case v128_store: return handler<store<16>>;
        case i8x16_shuffle: return handler<shuffle>;
        case i8x16_swizzle: return handler<swizzle>;
        case i8x16_splat: return handler<splat<u8>>;
        case i16x8_splat: return handler<splat<u16>>;
        case i32x4_splat: case f32x4_splat: return handler<splat<u32>>;
        case i64x2_splat: case f64x2_splat: return handler<splat<u64>>;
        case i8x16_extract_lane_s: return handler<extract<i8>>;
        case i8x16_extract_lane_u: return handler<extract<u8>>;
        case i8x16_replace_lane: return handler<replace<u8>>;
        case i16x8_extract_lane_s: return handler<extract<i16>>;
        case i16x8_extract_lane_u: return handler<extract<u16>>;
        case i16x8_replace_lane: return handler<replace<u16>>;
        case i32x4_extract_lane: case f32x4_extract_lane: return handler<extract<u32>>;
        case i32x4_replace_lane: case f32x4_replace_lane: return handler<replace<u32>>;
        case i64x2_extract_lane: case f64x2_extract_lane: return handler<extract<u64>>;
        case i64x2_replace_lane: case f64x2_replace_lane: return handler<replace<u64>>;
        case i8x16_eq: return handler<compare<eq<u8>>>;
        case i8x16_ne: return handler<compare<ne<u8>>>;
        case i8x16_lt_s: return handler<compare<lt<i8>>>;
        case i8x16_lt_u: return handler<compare<lt<u8>>>;
        case i8x16_gt_s: return handler<compare<gt<i8>>>;
        case i8x16_gt_u: return handler<compare<gt<u8>>>;
        case i8x16_le_s: return handler<compare<le<i8>>>;
        case i8x16_le_u: return handler<compare<le<u8>>>;
        case i8x16_ge_s: return handler<compare<ge<i8>>>;
        case i8x16_ge_u: return handler<compare<ge<u8>>>;
        case i16x8_eq: return handler<compare<eq<u16>>>;
        case i16x8_ne: return handler<compare<ne<u16>>>;
        case i16x8_lt_s: return handler<compare<lt<i16>>>;
        case i16x8_lt_u: return handler<compare<lt<u16>>>;
        case i16x8_gt_s: return handler<compare<gt<i16>>>;
        case i16x8_gt_u: return handler<compare<gt<u16>>>;
        case i16x8_le_s: return handler<compare<le<i16>>>;
        case i16x8_le_u: return handler<compare<le<u16>>>;
        case i16x8_ge_s: return handler<compare<ge<i16>>>;
        case i16x8_ge_u: return handler<compare<ge<u16>>>;
        case i32x4_eq: return handler<compare<eq<u32>>>;
        case i32x4_ne: return handler<compare<ne<u32>>>;
        case i32x4_lt_s: return handler<compare<lt<i32>>>;
        case i32x4_lt_u: return handler<compare<lt<u32>>>;
        case i32x4_gt_s: return handler<compare<gt<i32>>>;
        case i32x4_gt_u: return handler<compare<gt<u32>>>;
        case i32x4_le_s: return handler<compare<le<i32>>>;
        case i32x4_le_u: return handler<compare<le<u32>>>;
        case i32x4_ge_s: return handler<compare<ge<i32>>>;
        case i32x4_ge_u: return handler<compare<ge<u32>>>;
        case f32x4_eq: return handler<compare<eq<f32>, u32>>;
        case f32x4_ne: return handler<compare<ne<f32>, u32>>;
        case f32x4_lt: return handler<compare<lt<f32>, u32>>;
        case f32x4_gt: return handler<compare<gt<f32>, u32>>;
        case f32x4_le: return handler<compare<le<f32>, u32>>;
        case f32x4_ge: return handler<compare<ge<f32>, u32>>;
        case f64x2_eq: return handler<compare<eq<f64>, u64>>;
        case f64x2_ne: return handler<compare<ne<f64>, u64>>;
        case f64x2_lt: return handler<compare<lt<f64>, u64>>;
        case f64x2_gt: return handler<compare<gt<f64>, u64>>;
        case f64x2_le: return handler<compare<le<f64>, u64>>;
        case f64x2_ge: return handler<compare<ge<f64>, u64>>;
        case v128_not: return handler<each<complement>>;
        case v128_and: return handler<pairs<bit_and<u64>>>;
        case v128_andnot: return handler<pairs<and_not>>;
        case v128_or: return handler<pairs<bit_or<u64>>>;
        case v128_xor: return handler<pairs<bit_xor<u64>>>;
        case v128_bitselect: return handler<select_bits>;
        case v128_any_true: return handler<any_true>;
        case v128_load8_lane: return handler<load<u8, Fill::one_lane>>;
        case v128_load16_lane: return handler<load<u16, Fill::one_lane>>;
        case v128_load32_lane: return handler<load<u32, Fill::one_lane>>;
        case v128_load64_lane: return handler<load<u64, Fill::one_lane>>;
        case v128_store8_lane: return handler<store<1>>;
        case v128_store16_lane: return handler<store<2>>;
        case v128_store32_lane: return handler<store<4>>;
        case v128_store64_lane: return handler<store<8>>;
        case v128_load32_zero: return handler<load<u32, Fill::zero>>;
        case v128_load64_zero: return handler<load<u64, Fill::zero>>;
        case f32x4_demote_f64x2_zero: return handler<each<convert<f32, f64>>>;
        case f64x2_promote_low_f32x4: return handler<each<convert<f64, f32>>>;
        case i8x16_abs: return handler<each<magnitude<u8>>>;
        case i8x16_neg: return handler<each<negate<u8>>>;
        case i8x16_popcnt: return handler<each<popcnt<u8>>>;
        case i8x16_all_true: return handler<all_true<u8>>;
        case i8x16_bitmask: return handler<sign_bits<i8>>;
        case i8x16_narrow_i16x8_s: return handler<narrow<i8, i16>>;
        case i8x16_narrow_i16x8_u: return handler<narrow<u8, i16>>;
        case f32x4_ceil: return handler<each<round_up<f32>>>;
        case f32x4_floor: return handler<each<round_down<f32>>>;
        case f32x4_trunc: return handler<each<round_to_zero<f32>>>;
        case f32x4_nearest: return handler<each<round_to_even<f32>>>;
        case i8x16_shl: return handler<shifted<shl<u8>>>;
        case i8x16_shr_s: return handler<shifted<shr<i8>>>;
        case i8x16_shr_u: return handler<shifted<shr<u8>>>;
        case i8x16_add: return handler<pairs<add<u8>>>;
        case i8x16_add_sat_s: return handler<pairs<add_saturating<i8>>>;
        case i8x16_add_sat_u: return handler<pairs<add_saturating<u8>>>;
        case i8x16_sub: return handler<pairs<sub<u8>>>;
        case i8x16_sub_sat_s: return handler<pairs<sub_saturating<i8>>>;
        case i8x16_sub_sat_u: return handler<pairs<sub_saturating<u8>>>;
        case f64x2_ceil: return handler<each<round_up<f64>>>;
        case f64x2_floor: return handler<each<round_down<f64>>>;
        case i8x16_min_s: return handler<pairs<lesser<i8>>>;
        case i8x16_min_u: return handler<pairs<lesser<u8>>>;
        case i8x16_max_s: return handler<pairs<greater<i8>>>;
        case i8x16_max_u: return handler<pairs<greater<u8>>>;
        case f64x2_trunc: return handler<each<round_to_zero<f64>>>;
        case i8x16_avgr_u: return handler<pairs<average<u8>>>;
        case i16x8_extadd_pairwise_i8x16_s: return handler<pairwise_sum<i16, i8>>;
        case i16x8_extadd_pairwise_i8x16_u: return handler<pairwise_sum<u16, u8>>;
        case i32x4_extadd_pairwise_i16x8_s: return handler<pairwise_sum<i32, i16>>;
        case i32x4_extadd_pairwise_i16x8_u: return handler<pairwise_sum<u32, u16>>;
        case i16x8_abs: return handler<each<magnitude<u16>>>;
        case i16x8_neg: return handler<each<negate<u16>>>;
        case i16x8_q15mulr_sat_s: return handler<pairs<q15_product>>;
        case i16x8_all_true: return handler<all_true<u16>>;
        case i16x8_bitmask: return handler<sign_bits<i16>>;
        case i16x8_narrow_i32x4_s: return handler<narrow<i16, i32>>;
        case i16x8_narrow_i32x4_u: return handler<narrow<u16, i32>>;
        case i16x8_extend_low_i8x16_s: return handler<each<convert<i16, i8>>>;
        case i16x8_extend_high_i8x16_s: return handler<each<convert<i16, i8>, 8>>;
        case i16x8_extend_low_i8x16_u: return handler<each<convert<u16, u8>>>;
        case i16x8_extend_high_i8x16_u: return handler<each<convert<u16, u8>, 8>>;
        case i16x8_shl: return handler<shifted<shl<u16>>>;
        case i16x8_shr_s: return handler<shifted<shr<i16>>>;
        case i16x8_shr_u: return handler<shifted<shr<u16>>>;
        case i16x8_add: return handler<pairs<add<u16>>>;
        case i16x8_add_sat_s: return handler<pairs<add_saturating<i16>>>;
        case i16x8_add_sat_u: return handler<pairs<add_saturating<u16>>>;
        case i16x8_sub: return handler<pairs<sub<u16>>>;
        case i16x8_sub_sat_s: return handler<pairs<sub_saturating<i16>>>;
        case i16x8_sub_sat_u: return handler<pairs<sub_saturating<u16>>>;
        case f64x2_nearest: return handler<each<round_to_even<f64>>>;
        case i16x8_mul: return handler<pairs<mul<u16>>>;
        case i16x8_min_s: return handler<pairs<lesser<i16>>>;
        case i16x8_min_u: return handler<pairs<lesser<u16>>>;
        case i16x8_max_s: return handler<pairs<greater<i16>>>;
        case i16x8_max_u: return handler<pairs<greater<u16>>>;
        case i16x8_avgr_u: return handler<pairs<average<u16>>>;
        case i16x8_extmul_low_i8x16_s: return handler<wide_product<i16, i8, 0>>;
        case i16x8_extmul_high_i8x16_s: return handler<wide_product<i16, i8, 8>>;
        case i16x8_extmul_low_i8x16_u: return handler<wide_product<u16, u8, 0>>;
        case i16x8_extmul_high_i8x16_u: return handler<wide_product<u16, u8, 8>>;
        case i32x4_abs: return handler<each<magnitude<u32>>>;
        case i32x4_neg: return handler<each<negate<u32>>>;
        case i32x4_all_true: return handler<all_true<u32>>;
        case i32x4_bitmask: return handler<sign_bits<i32>>;
        case i32x4_extend_low_i16x8_s: return handler<each<convert<i32, i16>>>;
        case i32x4_extend_high_i16x8_s: return handler<each<convert<i32, i16>, 4>>;
        case i32x4_extend_low_i16x8_u: return handler<each<convert<u32, u16>>>;
        case i32x4_extend_high_i16x8_u: return handler<each<convert<u32, u16>, 4>>;
        case i32x4_shl: return handler<shifted<shl<u32>>>;
        case i32x4_shr_s: return handler<shifted<shr<i32>>>;
        case i32x4_shr_u: return handler<shifted<shr<u32>>>;
        case i32x4_add: return handler<pairs<add<u32>>>;
        case i32x4_sub: return handler<pairs<sub<u32>>>;
        case i32x4_mul: return handler<pairs<mul<u32>>>;
        case i32x4_min_s: return handler<pairs<lesser<i32>>>;
        case i32x4_min_u: return handler<pairs<lesser<u32>>>;
        case i32x4_max_s: return handler<pairs<greater<i32>>>;
        case i32x4_max_u: return handler<pairs<greater<u32>>>;
        case i32x4_dot_i16x8_s: return handler<dot>;
        case i32x4_extmul_low_i16x8_s: return handler<wide_product<i32, i16, 0>>;
        case i32x4_extmul_high_i16x8_s: return handler<wide_product<i32, i16, 4>>;
        case i32x4_extmul_low_i16x8_u: return handler<wide_product<u32, u16, 0>>;
        case i32x4_extmul_high_i16x8_u: return handler<wide_product<u32, u16, 4>>;
        case i64x2_abs: return handler<each<magnitude<u64>>>;
        case i64x2_neg: return handler<each<negate<u64>>>;
        case i64x2_all_true: return handler<all_true<u64>>;
        case i64x2_bitmask: return handler<sign_bits<i64>>;
        case i64x2_extend_low_i32x4_s: return handler<each<convert<i64, i32>>>;
        case i64x2_extend_high_i32x4_s: return handler<each<convert<i64, i32>, 2>>;
        case i64x2_extend_low_i32x4_u: return handler<each<convert<u64, u32>>>;
        case i64x2_extend_high_i32x4_u: return handler<each<convert<u64, u32>, 2>>;
        case i64x2_shl: return handler<shifted<shl<u64>>>;
        case i64x2_shr_s: return handler<shifted<shr<i64>>>;
        case i64x2_shr_u: return handler<shifted<shr<u64>>>;
        case i64x2_add: return handler<pairs<add<u64>>>;
        case i64x2_sub: return handler<pairs<sub<u64>>>;
        case i64x2_mul: return handler<pairs<mul<u64>>>;
        case i64x2_eq: return handler<compare<eq<u64>>>;
        case i64x2_ne: return handler<compare<ne<u64>>>;
        case i64x2_lt_s: return handler<compare<lt<i64>>>;
        case i64x2_gt_s: return handler<compare<gt<i64>>>;
        case i64x2_le_s: return handler<compare<le<i64>>>;
        case i64x2_ge_s: return handler<compare<ge<i64>>>;
        case i64x2_extmul_low_i32x4_s: return handler<wide_product<i64, i32, 0>>;
        case i64x2_extmul_high_i32x4_s: return handler<wide_product<i64, i32, 2>>;
        case i64x2_extmul_low_i32x4_u: return handler<wide_product<u64, u32, 0>>;
        case i64x2_extmul_high_i32x4_u: return handler<wide_product<u64, u32, 2>>;
        case f32x4_abs: return handler<each<clear_sign<u32>>>;
        case f32x4_neg: return handler<each<flip_sign<u32>>>;
        case f32x4_sqrt: return handler<each<root<f32>>>;
        case f32x4_add: return handler<pairs<add<f32>>>;
        case f32x4_sub: return handler<pairs<sub<f32>>>;
        case f32x4_mul: return handler<pairs<mul<f32>>>;
        case f32x4_div: return handler<pairs<divide<f32>>>;
        case f32x4_min: return handler<pairs<minimum<f32>>>;
        case f32x4_max: return handler<pairs<maximum<f32>>>;
        case f32x4_pmin: return handler<pairs<lesser<f32>>>;
        case f32x4_pmax: return handler<pairs<greater<f32>>>;
        case f64x2_abs: return handler<each<clear_sign<u64>>>;
        case f64x2_neg: return handler<each<flip_sign<u64>>>;
        case f64x2_sqrt: return handler<each<root<f64>>>;
        case f64x2_add: return handler<pairs<add<f64>>>;
        case f64x2_sub: return handler<pairs<sub<f64>>>;
        case f64x2_mul: return handler<pairs<mul<f64>>>;
        case f64x2_div: return handler<pairs<divide<f64>>>;
        case f64x2_min: return handler<pairs<minimum<f64>>>;
        case f64x2_max: return handler<pairs<maximum<f64>>>;
        case f64x2_pmin: return handler<pairs<lesser<f64>>>;
        case f64x2_pmax: return handler<pairs<greater<f64>>>;
        case i32x4_trunc_sat_f32x4_s: return handler<each<truncate_saturating<i32, f32>>>;
        case i32x4_trunc_sat_f32x4_u: return handler<each<truncate_saturating<u32, f32>>>;
        case f32x4_convert_i32x4_s: return handler<each<convert<f32, i32>>>;
        case f32x4_convert_i32x4_u: return handler<each<convert<f32, u32>>>;
        case i32x4_trunc_sat_f64x2_s_zero: return handler<each<truncate_saturating<i32, f64>>>;
        case i32x4_trunc_sat_f64x2_u_zero: return handler<each<truncate_saturating<u32, f64>>>;
        case f64x2_convert_low_i32x4_s: return handler<each<convert<f64, i32>>>;
        case f64x2_convert_low_i32x4_u: return handler<each<convert<f64, u32>>>;
        default: return nullptr;
    }
    // clang-format on
}

}  // namespace
}  // namespace vectors

Handler vector_handler(wasm::Opcode opcode) {
    return vectors::handler_for(opcode);
}

}  // namespace costprof::engine
