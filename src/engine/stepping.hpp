#pragma once

// What a debugger puts into a program, and how it says where a run is to pause.

#include <array>
#include <cstdint>
#include <functional>
#include <vector>

#include "engine/trap.hpp"

namespace costprof::engine {

/// A place just before an instruction, at which a run can pause. It changes no charge.
struct StopPoint {
    uint32_t offset = 0;
    /// Whether every run pauses here. It may change at any time.
    bool is_armed = false;
};

/// Gives a function's points in the order of their offsets, when the function is translated. They
/// must outlive the program.
using StopPoints = std::function<std::vector<const StopPoint*>(uint32_t function)>;

/// Numbers the stop points that a run passes. Runs are deterministic, so a number is a moment that
/// another run can go back to.
struct Stepping {
    struct Passage {
        const StopPoint* point = nullptr;
        /// The Wasm frames below the running one, in the innermost `Machine::call`.
        uint32_t depth = 0;
        uint32_t invocation = 0;
    };
    static constexpr uint64_t trail_length = uint64_t{1} << 14;

    uint64_t ticks = 0;
    /// The run also pauses at each point from this tick on, and at each that is less deep than
    /// this.
    uint64_t alarm = UINT64_MAX;
    uint32_t depth_limit = 0;
    /// The debugger's own number, which is only copied into the trail.
    uint32_t invocation = 0;
    /// The latest passages, by tick.
    std::array<Passage, trail_length> trail{};

    Passage& passage(uint64_t tick) { return trail[tick % trail_length]; }
};

/// An exception from a callback passes through the machine, which can then only be destroyed.
struct Inspector {
    /// Returns `Trap::none` to go on.
    std::function<Trap()> at_stop_point;
    /// Is called before the stack unwinds.
    std::function<void(Trap)> at_trap;
    /// Without it, only armed points pause.
    Stepping* stepping = nullptr;
};

}  // namespace costprof::engine
