#pragma once

// The commonest steps, which have handlers both alone and in pairs.

#include "engine/handlers/dispatch.hpp"
#include "engine/handlers/numeric.hpp"

namespace costprof::engine {

template <typename T>
COSTPROF_STEP const Op* deliver(const Op* op, Registers& r, T result) {
    if constexpr (std::is_same_v<T, double>) {
        // Store directly from the float register, because the next operation may wait for it.
        if (r.stores_result) std::memcpy(r.frame + op->out, &result, sizeof result);
        r.accumulator = to_cell(result);
        return op + 1;
    }
    return produce(op, r, to_cell(result));
}

template <typename T>
COSTPROF_STEP const Op* deliver(const Op* op, Registers& r, numeric::Checked<T> result) {
    if (result.trap != Trap::none) [[unlikely]] {
        return raise(op, r, result.trap);
    }
    return deliver(op, r, result.value);
}

template <auto function, Source x>
COSTPROF_STEP const Op* unary_step(const Op* op, Registers& r) {
    return deliver(op, r, function(from_cell<numeric::OperandOf<function>>(operand<x>(op->x, r))));
}

template <auto function, bool swapped, Source x, Source y>
COSTPROF_STEP const Op* binary_step(const Op* op, Registers& r) {
    const auto a = from_cell<numeric::OperandOf<function>>(operand<x>(op->x, r));
    const auto b = from_cell<numeric::OperandOf<function>>(operand<y>(op->y, r));
    return deliver(op, r, swapped ? function(b, a) : function(a, b));
}

template <typename Stored, typename Result, Source x>
COSTPROF_STEP const Op* load_step(const Op* op, Registers& r) {
    uint8_t* place = nullptr;
    if (!locate(op, r, x == Source::constant ? 0 : operand<x>(op->x, r), sizeof(Stored), place)) {
        return raise(op, r, Trap::memory_out_of_bounds);
    }
    Stored value{};
    std::memcpy(&value, place, sizeof value);
    return deliver(op, r, numeric::convert<Result>(value));
}

template <typename Stored, Source x, Source source>
COSTPROF_STEP const Op* store_step(const Op* op, Registers& r) {
    uint8_t* place = nullptr;
    if (!locate(op, r, x == Source::constant ? 0 : operand<x>(op->x, r), sizeof(Stored), place)) {
        return raise(op, r, Trap::memory_out_of_bounds);
    }
    const auto value = static_cast<Stored>(operand<source>(op->out, r));
    std::memcpy(place, &value, sizeof value);
    return op + 1;
}

template <auto test, Source x, Source y, Pays pays>
COSTPROF_STEP const Op* branch_step(const Op* op, Registers& r) {
    r.frame[Header::last_branch] = std::bit_cast<Cell>(op);
    if (test(from_cell<numeric::OperandOf<test>>(operand<x>(op->x, r)),
             from_cell<numeric::OperandOf<test>>(operand<y>(op->y, r)))) {
        ++r.counters[op->counter];
        return pays == Pays::never ? target_of(op) : jump(op, r);
    }
    return pays == Pays::both_ways ? arrive(op + 2, op[1].cost, r) : op + 1;
}

template <Source y>
COSTPROF_STEP const Op* move_step(const Op* op, Registers& r) {
    r.frame[op->out] = operand<y>(op->y, r);
    return op + 1;
}

template <Source x, Source y, Source z>
COSTPROF_STEP const Op* select_step(const Op* op, Registers& r) {
    // Use a mask: a branch on the program's data would often be mispredicted.
    const Cell mask = Cell{operand<x>(op->x, r) == 0} - 1;
    return produce(op, r, (operand<y>(op->y, r) & mask) | (operand<z>(op->counter, r) & ~mask));
}

COSTPROF_STEP const Op* counted_jump(const Op* op, Registers& r) {
    ++r.counters[op->counter];
    return jump(op, r);
}

}  // namespace costprof::engine
