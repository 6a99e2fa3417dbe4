#pragma once

// A module's instructions in one array, with how values and control pass between them.

#include <cstdint>
#include <limits>
#include <vector>

#include "wasm/module.hpp"
#include "wasm/opcode.hpp"

namespace costprof::build {

using StepId = uint32_t;
constexpr StepId no_step = std::numeric_limits<StepId>::max();

struct Step {
    /// In the Code section's payload.
    uint32_t offset = 0;
    wasm::Opcode opcode = wasm::Opcode::nop;
    uint32_t function = 0;
    /// As in `wasm::Instruction`: a callee or a local; a constant or a memory offset.
    uint32_t index = 0;
    uint64_t value = 0;
    /// The steps whose results it takes, and the one that takes its own. A block's result passes
    /// through its `end`.
    std::vector<StepId> operands;
    StepId consumer = no_step;
    std::vector<StepId> successors;
    std::vector<StepId> predecessors;

    [[nodiscard]] bool is_call() const { return opcode == wasm::Opcode::call; }
    /// A branch that depends on a value.
    [[nodiscard]] bool is_check() const;
    /// It only gives the code its structure.
    [[nodiscard]] bool is_marker() const;
};

struct Body {
    /// Its first byte, before the locals.
    uint32_t offset = 0;
    StepId first = 0;
    StepId past = 0;

    [[nodiscard]] uint32_t size() const { return past - first; }
    [[nodiscard]] std::vector<StepId> steps() const;
};

struct Listing {
    explicit Listing(const wasm::Module& module);

    const Step& operator[](StepId id) const { return steps[id]; }
    /// `no_step` if no instruction begins there.
    [[nodiscard]] StepId at_offset(uint32_t offset) const;

    std::vector<Step> steps;
    /// By function index; an import's is empty.
    std::vector<Body> bodies;
};

}  // namespace costprof::build
