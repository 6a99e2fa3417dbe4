// Conditional branches, each fused with the comparison that it tests.

#include "engine/handlers/steps.hpp"

namespace costprof::engine {
namespace branches {
namespace {

using namespace numeric;
using enum Source;

template <auto test, Source x, Source y>
constexpr BranchHandlers paying{handler<branch_step<test, x, y, Pays::never>>,
                                handler<branch_step<test, x, y, Pays::if_taken>>,
                                handler<branch_step<test, x, y, Pays::both_ways>>};

template <auto test>
constexpr BySource<BySource<BranchHandlers>> branch{
    {paying<test, slot, slot>, {}, paying<test, slot, constant>},
    {paying<test, accumulator, slot>, {}, paying<test, accumulator, constant>}};

/// In the order of `Test`. An i32 is zero-extended, so only the signed tests have a width.
template <typename Signed>
constexpr std::array by_test{&branch<eq<u64>>,    &branch<ne<u64>>,       &branch<lt<u64>>,
                             &branch<ge<u64>>,    &branch<gt<u64>>,       &branch<le<u64>>,
                             &branch<lt<Signed>>, &branch<ge<Signed>>,    &branch<gt<Signed>>,
                             &branch<le<Signed>>, &branch<disjoint<u64>>, &branch<overlap<u64>>};

}  // namespace
}  // namespace branches

Condition Condition::swapped() const {
    using enum Test;
    constexpr std::array mirrors{equal,       not_equal,       greater,        not_greater,
                                 less,        not_less,        greater_signed, not_greater_signed,
                                 less_signed, not_less_signed, no_common_bits, common_bits};
    return {mirrors[static_cast<size_t>(test)], is64};
}

std::optional<Condition> condition_of(wasm::Opcode opcode) {
    using enum Test;
    using enum wasm::Opcode;
    // In opcode order, starting at `eqz`, which is treated as a comparison with zero.
    constexpr std::array tests{equal,       equal,           not_equal, less_signed,
                               less,        greater_signed,  greater,   not_greater_signed,
                               not_greater, not_less_signed, not_less};
    if (opcode >= i32_eqz && opcode <= i64_ge_u) {
        const size_t index = static_cast<size_t>(opcode) - static_cast<size_t>(i32_eqz);
        return Condition{tests[index % tests.size()], opcode >= i64_eqz};
    }
    if (opcode == i32_and || opcode == i64_and) return Condition{common_bits};
    if (opcode == i32_xor || opcode == i64_xor) return Condition{not_equal};
    return std::nullopt;
}

const BranchHandlers& branch_handlers(Condition condition, Source x, Source y) {
    const auto& tests = condition.is64 ? branches::by_test<int64_t> : branches::by_test<int32_t>;
    return (*tests[static_cast<size_t>(condition.test)])[x][y];
}

}  // namespace costprof::engine
