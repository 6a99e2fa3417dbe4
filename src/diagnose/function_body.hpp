#pragma once

// Control-flow queries on a function's instructions.

#include <cstdint>
#include <optional>
#include <vector>

#include "wasm/instructions.hpp"

namespace costprof::diagnose {

/// What a conditional branch tests, in enough detail to tell Rust's run-time checks apart.
enum class Test : uint8_t {
    /// Whether a local is zero, as in the check of a divisor.
    zero,
    /// Whether a value is -1 or the smallest integer, as in a signed division's overflow check.
    extreme,
    other,
};

class FunctionBody {
public:
    FunctionBody(const wasm::Module& module, uint32_t function);

    /// For each path from the branch to `target` that has no other conditional branch, the offsets
    /// of the calls on it. If `branch` is 0, the path starts at the top of the function.
    [[nodiscard]] std::vector<std::vector<uint32_t>> calls_between(uint32_t branch,
                                                                   uint32_t target) const;
    [[nodiscard]] Test test_of(uint32_t branch) const;
    [[nodiscard]] std::vector<uint32_t> branches_after(uint32_t offset) const;
    /// The instructions of the `loop` at that offset that can lead back to it, in order. A `loop`
    /// block may also hold code that runs only after the last round.
    [[nodiscard]] std::vector<uint32_t> loop_body(uint32_t begin) const;
    /// Whether it does nothing but trap, or call another function and then trap.
    [[nodiscard]] bool only_traps() const;

private:
    struct BodyInstruction {
        uint32_t offset = 0;
        wasm::Opcode opcode = wasm::Opcode::nop;
        uint64_t constant = 0;
        /// The `block`, `loop` or `if` of each label that it can branch to, by index.
        std::vector<size_t> labels;
        /// For a `block` or `if`: the index of its `end`, and that of its `else`, or again of its
        /// `end` if it has none.
        size_t end = 0;
        size_t otherwise = 0;
    };

    [[nodiscard]] size_t index_of(uint32_t offset) const;
    [[nodiscard]] std::vector<size_t> successors(size_t index) const;
    [[nodiscard]] std::optional<std::vector<uint32_t>> calls_until(size_t from,
                                                                   uint32_t target) const;

    std::vector<BodyInstruction> m_instructions;
};

/// Whether the function does nothing but call another, with its own arguments and constants.
bool only_forwards(const wasm::Module& module, uint32_t function);

}  // namespace costprof::diagnose
