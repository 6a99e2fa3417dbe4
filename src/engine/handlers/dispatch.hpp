#pragma once

// Each operation is written once, as a step: `const Op* step(const Op*, Registers&)` does the work
// and returns the next operation. `handler<step>` wraps it for the kind of dispatch in use:
// a tail call to the next handler where the compiler guarantees one, else a loop.

#include <cstring>

#include "engine/handlers/handlers.hpp"
#include "engine/op.hpp"

#define COSTPROF_STEP [[gnu::always_inline]] inline

namespace costprof::engine {

#ifdef COSTPROF_THREADED

/// Aligned, so that a short one is fetched as one block.
template <auto step>
[[gnu::aligned(32)]] COSTPROF_HANDLER_ABI void threaded(const Op* op, Cell* frame, Cell* counters,
                                                        int64_t fuel, Core* core, uint8_t* memory,
                                                        uint64_t memory_size, Cell accumulator) {
    Registers r{frame, accumulator, counters, fuel, memory, memory_size, core};
    op = step(op, r);
    [[clang::musttail]] return op->run(op, r.frame, r.counters, r.fuel, r.core, r.memory,
                                       r.memory_size, r.accumulator);
}

template <auto step>
constexpr Handler handler = threaded<step>;

COSTPROF_HANDLER_ABI inline void save_registers(const Op* /*op*/, Cell* frame, Cell* counters,
                                                int64_t fuel, Core* core, uint8_t* memory,
                                                uint64_t memory_size, Cell accumulator) {
    core->registers = {frame, accumulator, counters, fuel, memory, memory_size, core};
}

/// A step that returns this operation makes `run_handlers` return. It is defined in the header so
/// that every source file can compile that exit without an indirect jump.
inline constexpr Op halt{save_registers};

#else

template <auto step>
constexpr Handler handler = step;

inline constexpr Op halt{};

#endif

COSTPROF_STEP const Op* leave(const Op* op, Registers& r, Exit exit) {
    r.core->op = op;
    r.core->exit = exit;
    return &halt;
}

COSTPROF_STEP const Op* raise(const Op* op, Registers& r, Trap trap) {
    r.core->trap = trap;
    return leave(op, r, Exit::trapped);
}

template <typename T>
COSTPROF_STEP T from_cell(Cell cell) {
    if constexpr (std::is_same_v<T, float>) {
        return std::bit_cast<float>(static_cast<uint32_t>(cell));
    } else if constexpr (std::is_same_v<T, double>) {
        return std::bit_cast<double>(cell);
    } else {
        return static_cast<T>(cell);
    }
}

template <typename T>
COSTPROF_STEP Cell to_cell(T value) {
    if constexpr (sizeof(T) == 4) {
        return std::bit_cast<uint32_t>(value);
    } else if constexpr (sizeof(T) == 8) {
        return std::bit_cast<uint64_t>(value);
    } else {
        return static_cast<uint32_t>(value);
    }
}

/// Reads an operand: `field` is a slot or a constant, or is unused for the accumulator.
template <Source source, typename Field>
COSTPROF_STEP Cell operand(Field field, const Registers& r) {
    if constexpr (source == Source::slot) {
        return r.frame[static_cast<Slot>(field)];
    } else if constexpr (source == Source::accumulator) {
        return r.accumulator;
    } else {
        return static_cast<Cell>(field);
    }
}

COSTPROF_STEP const Op* produce(const Op* op, Registers& r, Cell result) {
    if (r.stores_result) r.frame[op->out] = result;
    r.accumulator = result;
    return op + 1;
}

/// Jumps to `target` and pays the charge just before it. If the fuel is too low, exits to the
/// executor at that charge instead.
COSTPROF_STEP const Op* arrive(const Op* target, uint32_t cost, Registers& r) {
    r.fuel -= cost;
    if (r.fuel < 0) [[unlikely]] {
        // Reload the cost, so that the fast path need not keep the old fuel in a register.
        r.fuel += *static_cast<const volatile uint32_t*>(&target[-1].cost);
        return leave(target - 1, r, Exit::charge);
    }
    return target;
}

COSTPROF_STEP const Op* target_of(const Op* op) {
    return reinterpret_cast<const Op*>(reinterpret_cast<const char*>(op) + op->out);
}

COSTPROF_STEP const Op* jump(const Op* op, Registers& r) {
    return arrive(target_of(op), op->cost, r);
}

/// Finds where an access begins, if it is in bounds. `Op::y` is its offset plus its width.
COSTPROF_STEP bool locate(const Op* op, const Registers& r, Cell address, size_t width,
                          uint8_t*& place) {
    uint64_t end = 0;
    if (__builtin_add_overflow(address, op->y, &end) || end > r.memory_size) [[unlikely]] {
        return false;
    }
    place = r.memory + end - width;
    return true;
}

}  // namespace costprof::engine
