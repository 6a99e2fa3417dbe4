#pragma once

// Which operations are paired, and the tables of their handlers. The tables hold about 2,800
// handlers and are slow to compile, so each has its own source file.

#include <algorithm>

#include "engine/handlers/steps.hpp"

#ifdef COSTPROF_THREADED

namespace costprof::engine::pairs {

using namespace numeric;
using enum Source;

template <auto... steps>
struct Steps {
    static constexpr size_t count = sizeof...(steps);
    static constexpr std::array<Handler, count> alone{handler<steps>...};

    template <auto... more>
    constexpr Steps<steps..., more...> operator+(Steps<more...> /*others*/) const {
        return {};
    }

    /// Returns `count` if `run` is not one of these handlers.
    static size_t index_of(Handler run) { return std::ranges::find(alone, run) - alone.begin(); }
};

// What compiled Rust spends most of its time on: addresses, memory, loops and plain arithmetic.

template <Source x>
constexpr Steps<binary_step<add<u32>, false, x, constant>, binary_step<add<u32>, false, x, slot>,
                binary_step<shl<u32>, false, x, constant>,
                binary_step<bit_and<u64>, false, x, constant>, binary_step<lt<u64>, false, x, slot>,
                binary_step<add<f64>, false, x, slot>, binary_step<mul<f64>, false, x, slot>,
                load_step<u8, u64, x>, load_step<u32, u64, x>, load_step<u64, u64, x>>
    computing_from;

template <Source address, Source value>
constexpr Steps<store_step<u32, address, value>, store_step<u64, address, value>> stores;

template <auto test, Source y>
constexpr Steps<branch_step<test, accumulator, y, Pays::never>,
                branch_step<test, accumulator, y, Pays::if_taken>,
                branch_step<test, accumulator, y, Pays::both_ways>>
    branches;

constexpr auto from_slots =
    computing_from<slot> +
    Steps<binary_step<add<u64>, false, slot, constant>,
          binary_step<shr<u64>, false, slot, constant>, binary_step<sub<f64>, false, slot, slot>,
          binary_step<mul<f64>, false, slot, constant>>{};
constexpr auto from_accumulator =
    computing_from<accumulator> + Steps<binary_step<bit_xor<u64>, false, accumulator, slot>,
                                        binary_step<lt<f64>, false, accumulator, constant>,
                                        select_step<accumulator, slot, slot>>{};
constexpr auto accumulator_stores = stores<slot, accumulator> + stores<accumulator, slot>;

// In hashes and 128-bit arithmetic. These only start a pair.
constexpr Steps<binary_step<shl<u64>, false, slot, constant>,
                binary_step<shl<u64>, false, accumulator, constant>,
                binary_step<shr<u64>, false, accumulator, constant>>
    long_shifts;

constexpr auto producers = from_slots + from_accumulator + long_shifts;
constexpr auto consumers = from_accumulator + accumulator_stores + branches<eq<u64>, constant> +
                           branches<ne<u64>, constant> + branches<ne<u64>, slot> +
                           branches<lt<u64>, slot> + branches<gt<u64>, slot>;
constexpr auto copies = stores<slot, slot> + Steps<move_step<slot>>{};
constexpr auto writers = accumulator_stores + copies;
constexpr auto firsts = producers + writers;
constexpr auto seconds = consumers + from_slots + copies + Steps<counted_jump>{};

template <bool stores_result, auto first, auto second>
COSTPROF_STEP const Op* both(const Op* op, Registers& r) {
    // The compiler cannot prove that `op + 1` is not `halt`.
    __builtin_assume(op + 1 != &halt);
    r.stores_result = stores_result;
    const Op* next = first(op, r);
    r.stores_result = true;
    return next == op + 1 ? second(next, r) : next;
}

template <bool stores_result, auto first, auto... second>
constexpr auto row(Steps<second...> /*list*/) {
    return std::array{handler<both<stores_result, first, second>>...};
}

template <bool stores_result, auto... first>
constexpr auto table(Steps<first...> /*list*/, auto followers) {
    return std::array{row<stores_result, first>(followers)...};
}

/// Indexed by the first operation, then by the second.
template <size_t rows, size_t columns>
using PairTable = std::array<std::array<Handler, columns>, rows>;

/// The first operation stores its result in a slot, as it does alone.
extern const PairTable<producers.count, seconds.count> stored_result;
/// Only the second operation reads the first one's result, so it stays in the accumulator.
extern const PairTable<producers.count, consumers.count> passed_result;
/// The first operation is a store or a move.
extern const PairTable<writers.count, seconds.count> no_result;

}  // namespace costprof::engine::pairs

#endif
