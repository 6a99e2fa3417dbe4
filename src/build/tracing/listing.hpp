#pragma once

// A module's instructions in one array, with the data flow and control flow between them.

#include <cstdint>
#include <limits>
#include <vector>

#include "wasm/module.hpp"
#include "wasm/opcode.hpp"

namespace costprof::build {

using InstructionId = uint32_t;
constexpr InstructionId no_instruction = std::numeric_limits<InstructionId>::max();

struct ListedInstruction {
    /// In the Code section's payload.
    uint32_t offset = 0;
    wasm::Opcode opcode = wasm::Opcode::nop;
    uint32_t function = 0;
    /// As in `wasm::Instruction`: a callee or a local; a constant or a memory offset.
    uint32_t index = 0;
    uint64_t value = 0;
    /// The instructions that produce its operands, and the one that uses its result. A block's
    /// result passes through its `end`.
    std::vector<InstructionId> operands;
    InstructionId consumer = no_instruction;
    std::vector<InstructionId> successors;
    std::vector<InstructionId> predecessors;

    [[nodiscard]] bool is_call() const { return opcode == wasm::Opcode::call; }
    /// A conditional branch: `br_if`, `if` or `br_table`.
    [[nodiscard]] bool is_check() const;
    /// It only structures the code: `block`, `loop`, `else`, `end` or `br`.
    [[nodiscard]] bool is_marker() const;
};

struct Body {
    /// The offset of its first byte, before the locals.
    uint32_t offset = 0;
    InstructionId first = 0;
    InstructionId past = 0;

    [[nodiscard]] uint32_t size() const { return past - first; }
    [[nodiscard]] std::vector<InstructionId> instructions() const;
};

struct Listing {
    explicit Listing(const wasm::Module& module);

    const ListedInstruction& operator[](InstructionId id) const { return instructions[id]; }
    /// `no_instruction` if no instruction begins there.
    [[nodiscard]] InstructionId at_offset(uint32_t offset) const;

    std::vector<ListedInstruction> instructions;
    /// By function index; an import's is empty.
    std::vector<Body> bodies;
};

}  // namespace costprof::build
