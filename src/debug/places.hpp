#pragma once

// Chooses the places in a function at which a debugger can stop.

#include <compare>
#include <vector>

#include "debug/frame_filter.hpp"
#include "engine/stepping.hpp"

namespace costprof::debug {

struct Place : engine::StopPoint {
    enum class Kind : uint8_t {
        line,      ///< the start of a line; without lines, any instruction
        returned,  ///< just after a call, where stepping out of the callee ends
        resumed,   ///< where an `async fn` goes on after an `await`
    };

    Kind kind = Kind::line;
    /// Whether a call of the function begins with it.
    bool is_entry = false;
    uint32_t function = 0;
    /// The instruction whose frames and variables it has: the call, for one that follows a call.
    uint32_t instruction = 0;
    /// Which of that instruction's inlined frames it is in, and that frame. Null without lines.
    uint32_t level = 0;
    const symbols::SourceFrame* source = nullptr;
    /// The same for all of a function's places on one line of one inlined call.
    uint32_t line_id = 0;
    /// How many reasons there are to pause here.
    uint32_t holds = 0;

    void hold() { is_armed = ++holds != 0; }
    void release() { is_armed = --holds != 0; }
};

/// How deep a frame is within one invocation.
struct Depth {
    uint32_t calls = 0;
    uint32_t level = 0;

    auto operator<=>(const Depth&) const = default;
};

/// In the order of their offsets. A statement's code often comes back to its first line, so a line
/// has a place only where a run can reach it for the first time in that call or iteration.
std::vector<Place> line_places(symbols::Symbolizer& symbolizer, uint32_t function,
                               FrameFilter& filter, bool is_optimised);

std::vector<Place> instruction_places(const wasm::Module& module, uint32_t function);

}  // namespace costprof::debug
