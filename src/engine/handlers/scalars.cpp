// Arithmetic, conversions, loads and stores.

#include "engine/handlers/steps.hpp"

namespace costprof::engine {
namespace scalars {
namespace {

using namespace numeric;
using enum Source;

template <auto function>
constexpr BySource<> unary{handler<unary_step<function, slot>>,
                           handler<unary_step<function, accumulator>>};

template <auto function, bool swapped, Source x>
constexpr BySource<> by_second{handler<binary_step<function, swapped, x, slot>>, nullptr,
                               handler<binary_step<function, swapped, x, constant>>};

template <auto function, bool swapped = false>
constexpr BinaryForms forms{by_second<function, swapped, slot>,
                            by_second<function, swapped, accumulator>};

template <auto function>
constexpr BinaryHandlers ordered{forms<function>, forms<function, true>};
/// `mirror(b, a)` is `function(a, b)`.
template <auto function, auto mirror = function>
constexpr BinaryHandlers mirrored{forms<function>, forms<mirror>};

template <typename Stored, typename Result = u64>
constexpr BySource<> load{handler<load_step<Stored, Result, slot>>,
                          handler<load_step<Stored, Result, accumulator>>,
                          handler<load_step<Stored, Result, constant>>};

template <typename Stored, Source x>
constexpr BySource<> store_at{handler<store_step<Stored, x, slot>>,
                              handler<store_step<Stored, x, accumulator>>,
                              handler<store_step<Stored, x, constant>>};

template <typename Stored>
constexpr BySource<BySource<>> store{store_at<Stored, slot>, store_at<Stored, accumulator>,
                                     store_at<Stored, constant>};

static_assert(std::endian::native == std::endian::little, "memory is copied as it lies");

}  // namespace
}  // namespace scalars

// clang-format off
BySource<> unary_handlers(wasm::Opcode opcode) {
    using namespace scalars;
    using enum wasm::Opcode;
    switch (opcode) {
        case i32_eqz: case i64_eqz: case ref_is_null: return unary<eqz<u64>>;
        case i32_clz: return unary<clz<u32>>;
        case i32_ctz: return unary<ctz<u32>>;
        case i32_popcnt: return unary<popcnt<u32>>;
        case f32_abs: return unary<clear_sign<u32>>;
        case f32_neg: return unary<flip_sign<u32>>;
        case f32_ceil: return unary<round_up<f32>>;
        case f32_floor: return unary<round_down<f32>>;
        case f32_trunc: return unary<round_to_zero<f32>>;
        case f32_nearest: return unary<round_to_even<f32>>;
        case f32_sqrt: return unary<root<f32>>;
        case i64_clz: return unary<clz<u64>>;
        case i64_ctz: return unary<ctz<u64>>;
        case i64_popcnt: return unary<popcnt<u64>>;
        case f64_abs: return unary<clear_sign<u64>>;
        case f64_neg: return unary<flip_sign<u64>>;
        case f64_ceil: return unary<round_up<f64>>;
        case f64_floor: return unary<round_down<f64>>;
        case f64_trunc: return unary<round_to_zero<f64>>;
        case f64_nearest: return unary<round_to_even<f64>>;
        case f64_sqrt: return unary<root<f64>>;
        case i32_wrap_i64: return unary<convert<u32, u64>>;
        case i64_extend_i32_s: case i64_extend32_s: return unary<convert<i64, i32>>;
        case i32_extend8_s: return unary<convert<i32, i8>>;
        case i32_extend16_s: return unary<convert<i32, i16>>;
        case i64_extend8_s: return unary<convert<i64, i8>>;
        case i64_extend16_s: return unary<convert<i64, i16>>;
        case f32_demote_f64: return unary<convert<f32, f64>>;
        case f64_promote_f32: return unary<convert<f64, f32>>;
        case i32_trunc_f32_s: return unary<truncate_checked<i32, f32>>;
        case i32_trunc_f32_u: return unary<truncate_checked<u32, f32>>;
        case i32_trunc_f64_s: return unary<truncate_checked<i32, f64>>;
        case i32_trunc_f64_u: return unary<truncate_checked<u32, f64>>;
        case i64_trunc_f32_s: return unary<truncate_checked<i64, f32>>;
        case i64_trunc_f32_u: return unary<truncate_checked<u64, f32>>;
        case i64_trunc_f64_s: return unary<truncate_checked<i64, f64>>;
        case i64_trunc_f64_u: return unary<truncate_checked<u64, f64>>;
        case i32_trunc_sat_f32_s: return unary<truncate_saturating<i32, f32>>;
        case i32_trunc_sat_f32_u: return unary<truncate_saturating<u32, f32>>;
        case i32_trunc_sat_f64_s: return unary<truncate_saturating<i32, f64>>;
        case i32_trunc_sat_f64_u: return unary<truncate_saturating<u32, f64>>;
        case i64_trunc_sat_f32_s: return unary<truncate_saturating<i64, f32>>;
        case i64_trunc_sat_f32_u: return unary<truncate_saturating<u64, f32>>;
        case i64_trunc_sat_f64_s: return unary<truncate_saturating<i64, f64>>;
        case i64_trunc_sat_f64_u: return unary<truncate_saturating<u64, f64>>;
        case f32_convert_i32_s: return unary<convert<f32, i32>>;
        case f32_convert_i32_u: return unary<convert<f32, u32>>;
        case f64_convert_i32_s: return unary<convert<f64, i32>>;
        case f64_convert_i32_u: return unary<convert<f64, u32>>;
        case f32_convert_i64_s: return unary<convert<f32, i64>>;
        case f32_convert_i64_u: return unary<convert<f32, u64>>;
        case f64_convert_i64_s: return unary<convert<f64, i64>>;
        case f64_convert_i64_u: return unary<convert<f64, u64>>;
        default: return {};
    }
}

const BinaryHandlers* binary_handlers(wasm::Opcode opcode) {
    using namespace scalars;
    using enum wasm::Opcode;
    switch (opcode) {
        // An i32 is zero-extended, so these serve both widths.
        case i32_eq: case i64_eq: return &mirrored<eq<u64>>;
        case i32_ne: case i64_ne: return &mirrored<ne<u64>>;
        case i32_lt_u: case i64_lt_u: return &mirrored<lt<u64>, gt<u64>>;
        case i32_gt_u: case i64_gt_u: return &mirrored<gt<u64>, lt<u64>>;
        case i32_le_u: case i64_le_u: return &mirrored<le<u64>, ge<u64>>;
        case i32_ge_u: case i64_ge_u: return &mirrored<ge<u64>, le<u64>>;
        case i32_and: case i64_and: return &mirrored<bit_and<u64>>;
        case i32_or: case i64_or: return &mirrored<bit_or<u64>>;
        case i32_xor: case i64_xor: return &mirrored<bit_xor<u64>>;

        case i32_lt_s: return &mirrored<lt<i32>, gt<i32>>;
        case i32_gt_s: return &mirrored<gt<i32>, lt<i32>>;
        case i32_le_s: return &mirrored<le<i32>, ge<i32>>;
        case i32_ge_s: return &mirrored<ge<i32>, le<i32>>;
        case i32_add: return &mirrored<add<u32>>;
        case i32_mul: return &mirrored<mul<u32>>;
        case i32_sub: return &ordered<sub<u32>>;
        case i32_div_s: return &ordered<quotient<i32>>;
        case i32_div_u: return &ordered<quotient<u32>>;
        case i32_rem_s: return &ordered<modulo<i32>>;
        case i32_rem_u: return &ordered<modulo<u32>>;
        case i32_shl: return &ordered<shl<u32>>;
        case i32_shr_s: return &ordered<shr<i32>>;
        case i32_shr_u: return &ordered<shr<u32>>;
        case i32_rotl: return &ordered<rotl<u32>>;
        case i32_rotr: return &ordered<rotr<u32>>;
        case i64_lt_s: return &mirrored<lt<i64>, gt<i64>>;
        case i64_gt_s: return &mirrored<gt<i64>, lt<i64>>;
        case i64_le_s: return &mirrored<le<i64>, ge<i64>>;
        case i64_ge_s: return &mirrored<ge<i64>, le<i64>>;
        case i64_add: return &mirrored<add<u64>>;
        case i64_mul: return &mirrored<mul<u64>>;
        case i64_sub: return &ordered<sub<u64>>;
        case i64_div_s: return &ordered<quotient<i64>>;
        case i64_div_u: return &ordered<quotient<u64>>;
        case i64_rem_s: return &ordered<modulo<i64>>;
        case i64_rem_u: return &ordered<modulo<u64>>;
        case i64_shl: return &ordered<shl<u64>>;
        case i64_shr_s: return &ordered<shr<i64>>;
        case i64_shr_u: return &ordered<shr<u64>>;
        case i64_rotl: return &ordered<rotl<u64>>;
        case i64_rotr: return &ordered<rotr<u64>>;
        case f32_eq: return &mirrored<eq<f32>>;
        case f32_ne: return &mirrored<ne<f32>>;
        case f32_add: return &mirrored<add<f32>>;
        case f32_mul: return &mirrored<mul<f32>>;
        case f32_lt: return &mirrored<lt<f32>, gt<f32>>;
        case f32_gt: return &mirrored<gt<f32>, lt<f32>>;
        case f32_le: return &mirrored<le<f32>, ge<f32>>;
        case f32_ge: return &mirrored<ge<f32>, le<f32>>;
        case f32_min: return &mirrored<minimum<f32>>;
        case f32_max: return &mirrored<maximum<f32>>;
        case f32_sub: return &ordered<sub<f32>>;
        case f32_div: return &ordered<divide<f32>>;
        case f32_copysign: return &ordered<copy_sign<u32>>;
        case f64_eq: return &mirrored<eq<f64>>;
        case f64_ne: return &mirrored<ne<f64>>;
        case f64_add: return &mirrored<add<f64>>;
        case f64_mul: return &mirrored<mul<f64>>;
        case f64_lt: return &mirrored<lt<f64>, gt<f64>>;
        case f64_gt: return &mirrored<gt<f64>, lt<f64>>;
        case f64_le: return &mirrored<le<f64>, ge<f64>>;
        case f64_ge: return &mirrored<ge<f64>, le<f64>>;
        case f64_min: return &mirrored<minimum<f64>>;
        case f64_max: return &mirrored<maximum<f64>>;
        case f64_sub: return &ordered<sub<f64>>;
        case f64_div: return &ordered<divide<f64>>;
        case f64_copysign: return &ordered<copy_sign<u64>>;
        default: return nullptr;
    }
}

BySource<> load_handlers(wasm::Opcode opcode) {
    using namespace scalars;
    using enum wasm::Opcode;
    switch (opcode) {
        case i32_load8_u: case i64_load8_u: return load<u8>;
        case i32_load16_u: case i64_load16_u: return load<u16>;
        case i32_load: case f32_load: case i64_load32_u: return load<u32>;
        case i64_load: case f64_load: return load<u64>;
        case i32_load8_s: return load<i8, i32>;
        case i32_load16_s: return load<i16, i32>;
        case i64_load8_s: return load<i8, i64>;
        case i64_load16_s: return load<i16, i64>;
        case i64_load32_s: return load<i32, i64>;
        default: return {};
    }
}

BySource<BySource<>> store_handlers(wasm::Opcode opcode) {
    using namespace scalars;
    using enum wasm::Opcode;
    switch (opcode) {
        case i32_store8: case i64_store8: return store<u8>;
        case i32_store16: case i64_store16: return store<u16>;
        case i32_store: case f32_store: case i64_store32: return store<u32>;
        case i64_store: case f64_store: return store<u64>;
        default: return {};
    }
}
// clang-format on

}  // namespace costprof::engine
