#pragma once

// The register form that functions are translated to.
//
// Every local and every position of the operand stack is a slot of the frame. An operation writes
// its result to a slot and also leaves it in the accumulator, a machine register, from which the
// next one can take it without waiting for memory.

#include <bit>
#include <cstdint>
#include <span>

#include "engine/instance.hpp"

#if defined(__clang__) && !defined(COSTPROF_PORTABLE_DISPATCH)
#if __has_cpp_attribute(clang::musttail)
#define COSTPROF_THREADED
#endif
#endif

// This convention passes all the state in registers. Clang 19 cannot compile it with ASan.
#ifdef COSTPROF_THREADED
#if __has_cpp_attribute(clang::preserve_none) && !__has_feature(address_sanitizer)
#define COSTPROF_HANDLER_ABI __attribute__((preserve_none))
#endif
#endif
#ifndef COSTPROF_HANDLER_ABI
#define COSTPROF_HANDLER_ABI
#endif

namespace costprof::engine {

/// A cell's place, counted from the frame pointer. Parameters lie below it.
using Slot = int32_t;

/// The first cells of a frame. The locals follow, and then the operands.
struct Header {
    /// The caller's call operation, frame and counters.
    static constexpr Slot call = 0;
    static constexpr Slot frame = 1;
    static constexpr Slot counters = 2;
    /// How many more calls may nest.
    static constexpr Slot depth_left = 3;
    /// The last conditional branch that this frame executed, or null.
    static constexpr Slot last_branch = 4;
    static constexpr Slot size = 5;
};

struct Op;
struct Core;

/// The state that stays in machine registers from one operation to the next.
struct Registers {
    Cell* frame = nullptr;
    Cell accumulator = 0;
    /// The current calling context's branch counts, and a `Link*` for each direct call.
    Cell* counters = nullptr;
    /// The current slice of fuel (see `FuelCounter`); never negative.
    int64_t fuel = 0;
    uint8_t* memory = nullptr;
    uint64_t memory_size = 0;
    Core* core = nullptr;
#ifdef COSTPROF_THREADED
    /// False only inside a paired handler, where it is a compile-time constant.
    bool stores_result = true;
#else
    static constexpr bool stores_result = true;
#endif
};

#ifdef COSTPROF_THREADED
using Handler = void(COSTPROF_HANDLER_ABI*)(const Op*, Cell*, Cell*, int64_t, Core*, uint8_t*,
                                            uint64_t, Cell);
#else
using Handler = const Op* (*)(const Op*, Registers&);
#endif

/// One operation. These are the fields' usual meanings; handlers.hpp lists the exceptions.
struct Op {
    Handler run = nullptr;
    /// The first operand.
    Slot x = 0;
    /// Where the result goes; for a branch, the distance to its target in bytes.
    int32_t out = 0;
    /// The second operand: a slot or a constant.
    uint64_t y = 0;
    /// An index into the counters.
    uint32_t counter = 0;
    /// For a branch: the fuel of the charge just before its target, which the branch pays.
    uint32_t cost = 0;
};

struct Context;

/// An edge of the calling-context tree. It caches what a call needs to know about its callee.
struct Link {
    uint64_t calls = 0;
    const Op* entry = nullptr;
    Cell* counters = nullptr;
    uint32_t cost = 0;
    uint32_t frame_size = 0;
    /// The call's own cell among the caller's counters, and the function called.
    const Cell* site = nullptr;
    uint32_t function = 0;
    Context* callee = nullptr;
};

/// Why the handlers stopped. They are all leaf functions, and leave rare work to the executor.
enum class Exit : uint8_t {
    finished,
    trapped,
    charge,        ///< the fuel in the register does not cover this charge
    call,          ///< this call has no link yet, or the stack may be full
    call_foreign,  ///< to the host, or to another instance
    instruction,   ///< `Op::y` is the opcode of an instruction that has no handler
    stop_point,
};

/// The handlers' state that is not kept in registers.
struct Core {
    static constexpr size_t recent_link_count = 1024;

    Instance* instance = nullptr;
    Global* const* globals = nullptr;
    /// A frame that ends below this address fits without a further check.
    const Cell* stack_limit = nullptr;
    /// The fuel outside the current slice; negative once the run has used more than it had.
    const int64_t* reserve = nullptr;
    /// A cache for indirect calls, indexed by `recent_link_index`.
    Link** recent_links = nullptr;
    /// For stop points. `stepping` may be null.
    Stepping* stepping = nullptr;
    uint32_t max_call_depth = 0;

    // Set when the handlers stop.
    Exit exit = Exit::finished;
    Trap trap = Trap::none;
    const Op* op = nullptr;
    const Function* callee = nullptr;
    const Op* last_return = nullptr;
    Registers registers;
};

inline size_t recent_link_index(const Cell* site, uint32_t function) {
    return (std::bit_cast<uintptr_t>(site) / sizeof(Cell) * 61 + function) %
           Core::recent_link_count;
}

/// A v128 takes two cells, and any other value one.
inline uint32_t cell_count(std::span<const wasm::ValueType> types) {
    uint32_t cells = 0;
    for (const wasm::ValueType type : types) cells += type == wasm::ValueType::v128 ? 2 : 1;
    return cells;
}

}  // namespace costprof::engine
