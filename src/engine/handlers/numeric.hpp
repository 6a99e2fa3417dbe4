#pragma once

// What the numeric instructions compute, on scalars and on lanes. Every NaN that arithmetic
// produces is the canonical one, as on the Internet Computer.

#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <type_traits>

#include "engine/trap.hpp"

namespace costprof::engine::numeric {

using i8 = int8_t;
using u8 = uint8_t;
using i16 = int16_t;
using u16 = uint16_t;
using i32 = int32_t;
using u32 = uint32_t;
using i64 = int64_t;
using u64 = uint64_t;
using f32 = float;
using f64 = double;

template <typename T>
struct Checked {
    T value{};
    Trap trap = Trap::none;
};

/// The operand and result types of one of the functions below.
template <typename Function>
struct Signature;
template <typename R, typename A, typename... Others>
struct Signature<R (*)(A, Others...)> {
    using Result = R;
    using Operand = A;
};
template <auto function>
using OperandOf = typename Signature<decltype(function)>::Operand;
template <auto function>
using ResultOf = typename Signature<decltype(function)>::Result;

template <typename T>
constexpr unsigned bits_of = 8 * sizeof(T);
template <typename T>
constexpr T sign_bit = T{1} << (bits_of<T> - 1);
/// Narrow lanes would be promoted to `int`, which can overflow.
template <typename T>
using Promoted = std::conditional_t<sizeof(T) < 4, u32, T>;

// clang-format off
template <typename T> T canonical(T a) {
    if constexpr (std::is_floating_point_v<T>) {
        if (std::isnan(a)) [[unlikely]] return std::numeric_limits<T>::quiet_NaN();
    }
    return a;
}

template <typename T> bool eqz(T a) { return a == 0; }
template <typename T> bool eq(T a, T b) { return a == b; }
template <typename T> bool ne(T a, T b) { return a != b; }
template <typename T> bool lt(T a, T b) { return a < b; }
template <typename T> bool gt(T a, T b) { return a > b; }
template <typename T> bool le(T a, T b) { return a <= b; }
template <typename T> bool ge(T a, T b) { return a >= b; }
template <typename T> bool disjoint(T a, T b) { return (a & b) == 0; }
template <typename T> bool overlap(T a, T b) { return (a & b) != 0; }

template <typename T> T add(T a, T b) { return canonical(static_cast<T>(a + b)); }
template <typename T> T sub(T a, T b) { return canonical(static_cast<T>(a - b)); }
template <typename T> T mul(T a, T b) { return canonical(static_cast<T>(Promoted<T>{a} * b)); }
template <typename T> T bit_and(T a, T b) { return a & b; }
template <typename T> T bit_or(T a, T b) { return a | b; }
template <typename T> T bit_xor(T a, T b) { return a ^ b; }
template <typename T> unsigned shift(T b) { return static_cast<unsigned>(b) % bits_of<T>; }
template <typename T> T shl(T a, T b) { return static_cast<T>(Promoted<T>{a} << shift(b)); }
template <typename T> T shr(T a, T b) { return static_cast<T>(a >> shift(b)); }
template <typename T> T rotl(T a, T b) { return std::rotl(a, static_cast<int>(shift(b))); }
template <typename T> T rotr(T a, T b) { return std::rotr(a, static_cast<int>(shift(b))); }
template <typename T> T clz(T a) { return static_cast<T>(std::countl_zero(a)); }
template <typename T> T ctz(T a) { return static_cast<T>(std::countr_zero(a)); }
template <typename T> T popcnt(T a) { return static_cast<T>(std::popcount(a)); }

template <typename T> Checked<T> quotient(T a, T b) {
    if (b == 0) [[unlikely]] return {0, Trap::division_by_zero};
    if constexpr (std::is_signed_v<T>) {
        if (b == -1 && a == std::numeric_limits<T>::min()) return {0, Trap::integer_overflow};
    }
    return {a / b};
}
template <typename T> Checked<T> modulo(T a, T b) {
    if (b == 0) [[unlikely]] return {0, Trap::division_by_zero};
    if constexpr (std::is_signed_v<T>) {
        if (b == -1) return {0};
    }
    return {a % b};
}

// These three take a float's bits, so that a NaN keeps its payload.
template <typename T> T clear_sign(T a) { return a & ~sign_bit<T>; }
template <typename T> T flip_sign(T a) { return a ^ sign_bit<T>; }
template <typename T> T copy_sign(T a, T b) { return clear_sign(a) | (b & sign_bit<T>); }

template <typename T> T divide(T a, T b) { return canonical(a / b); }
template <typename T> T root(T a) { return canonical(std::sqrt(a)); }
template <typename T> T round_up(T a) { return canonical(std::ceil(a)); }
template <typename T> T round_down(T a) { return canonical(std::floor(a)); }
template <typename T> T round_to_zero(T a) { return canonical(std::trunc(a)); }
template <typename T> T round_to_even(T a) { return canonical(std::nearbyint(a)); }
template <typename T> T minimum(T a, T b) {
    if (std::isunordered(a, b)) return std::numeric_limits<T>::quiet_NaN();
    return a < b || (a == b && std::signbit(a)) ? a : b;
}
template <typename T> T maximum(T a, T b) {
    if (std::isunordered(a, b)) return std::numeric_limits<T>::quiet_NaN();
    return a > b || (a == b && !std::signbit(a)) ? a : b;
}

template <typename To, typename From> To convert(From a) { return canonical(static_cast<To>(a)); }

template <typename To, typename From> bool fits(From a) {
    constexpr From past_max = static_cast<From>((std::numeric_limits<To>::max() >> 1) + 1) * 2;
    constexpr auto min = static_cast<From>(std::numeric_limits<To>::min());
    // `min - 1` may round to `min`, so `min` itself needs its own test.
    return a < past_max && (a > min - 1 || a == min);
}
template <typename To, typename From> Checked<To> truncate_checked(From a) {
    if (fits<To>(a)) return {static_cast<To>(a)};
    return {0, std::isnan(a) ? Trap::bad_conversion_to_integer : Trap::integer_overflow};
}
template <typename To, typename From> To truncate_saturating(From a) {
    if (fits<To>(a)) return static_cast<To>(a);
    if (std::isnan(a)) return 0;
    return a < 0 ? std::numeric_limits<To>::min() : std::numeric_limits<To>::max();
}
// clang-format on

}  // namespace costprof::engine::numeric
