// Handlers that do two neighbouring operations for the price of one dispatch. Both operations stay
// where they are, so a jump may land on the second, and either may trap.

#include <algorithm>

#include "engine/handlers/steps.hpp"

namespace costprof::engine {

#ifdef COSTPROF_THREADED

namespace pairs {
namespace {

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

    /// `count` if it is none of these.
    static size_t index_of(Handler run) { return std::ranges::find(alone, run) - alone.begin(); }
};

template <auto function, Source y>
constexpr Steps<binary_step<function, false, slot, y>, binary_step<function, false, accumulator, y>>
    binaries;

template <typename Stored>
constexpr Steps<load_step<Stored, u64, slot>, load_step<Stored, u64, accumulator>> loads;

template <typename Stored>
constexpr Steps<store_step<Stored, slot, slot>, store_step<Stored, slot, accumulator>,
                store_step<Stored, accumulator, slot>>
    stores;

template <auto test, Source y>
constexpr Steps<branch_step<test, accumulator, y, Pays::never>, branch_step<test, accumulator, y, Pays::if_taken>, branch_step<test, accumulator, y, Pays::both_ways>>
    branches;

// What compiled Rust spends most of its time on: addresses, memory, loops and plain arithmetic.
constexpr auto firsts = binaries<add<u32>, constant> + binaries<add<u32>, slot> +
                        binaries<shl<u32>, constant> + binaries<bit_and<u64>, constant> +
                        binaries<lt<u64>, slot> + binaries<add<f64>, slot> +
                        binaries<mul<f64>, slot> + loads<u8> + loads<u32> + loads<u64> +
                        stores<u32> + stores<u64> +
                        Steps<binary_step<add<u64>, false, slot, constant>,
                              binary_step<shr<u64>, false, slot, constant>,
                              binary_step<bit_xor<u64>, false, accumulator, slot>,
                              binary_step<sub<f64>, false, slot, slot>, binary_step<mul<f64>, false, slot, constant>, binary_step<lt<f64>, false, accumulator, constant>,
                              select_step<accumulator, slot, slot>, move_step<slot>>{};
constexpr auto seconds = firsts + branches<eq<u64>, constant> + branches<ne<u64>, constant> +
                         branches<ne<u64>, slot> + branches<lt<u64>, slot> +
                         branches<gt<u64>, slot> + Steps<counted_jump>{};

template <auto first, auto second>
COSTPROF_STEP const Op* both(const Op* op, Registers& r) {
    // It cannot be told at compile time that `op + 1` is not `halt`.
    __builtin_assume(op + 1 != &halt);
    const Op* next = first(op, r);
    return next == op + 1 ? second(next, r) : next;
}

template <auto first, auto... second>
constexpr std::array<Handler, seconds.count> row(Steps<second...> /*list*/) {
    return {handler<both<first, second>>...};
}

template <auto... first>
constexpr auto table(Steps<first...> /*list*/) {
    return std::array{row<first>(seconds)...};
}

constexpr auto all = table(firsts);

}  // namespace
}  // namespace pairs

void pair_handlers(std::span<Op> ops) {
    using namespace pairs;
    // The seconds begin with the firsts, so one index serves for both.
    size_t previous = seconds.count;
    for (size_t i = 0; i < ops.size(); ++i) {
        const size_t index = seconds.index_of(ops[i].run);
        if (previous < firsts.count && index < seconds.count) ops[i - 1].run = all[previous][index];
        previous = index;
    }
}

#else

void pair_handlers(std::span<Op> /*ops*/) {}

#endif

}  // namespace costprof::engine
