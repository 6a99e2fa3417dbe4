#pragma once

// The little that a diagnosis needs to know of a function's instructions.

#include <cstdint>
#include <optional>
#include <vector>

#include "wasm/instructions.hpp"

namespace costprof::diagnose {

/// What a conditional branch tests, as far as it tells one of Rust's checks from another.
enum class Test : uint8_t {
    /// Whether a value that is kept for later is zero, as a divisor is tested.
    zero,
    /// Against -1 or the smallest integer, as a signed division's overflow is.
    extreme,
    other,
};

class FunctionBody {
public:
    FunctionBody(const wasm::Module& module, uint32_t function);

    /// For each way from the branch to `target` that passes no other conditional branch, the calls
    /// on it. With 0 for the branch, the way from the function's start.
    [[nodiscard]] std::vector<std::vector<uint32_t>> calls_between(uint32_t branch,
                                                                   uint32_t target) const;
    [[nodiscard]] Test test_of(uint32_t branch) const;
    [[nodiscard]] std::vector<uint32_t> branches_after(uint32_t offset) const;
    /// Whether it does nothing but trap, or call another function and then trap.
    [[nodiscard]] bool only_traps() const;

private:
    struct BodyInstruction {
        uint32_t offset = 0;
        wasm::Opcode opcode = wasm::Opcode::nop;
        uint64_t constant = 0;
        /// The `block`, `loop` or `if` of each label that it can branch to, by index.
        std::vector<size_t> labels;
        /// Of a `block` or `if`; `otherwise` is the `else`, or the `end` without one.
        size_t end = 0;
        size_t otherwise = 0;
    };

    [[nodiscard]] size_t index_of(uint32_t offset) const;
    [[nodiscard]] std::vector<size_t> successors(size_t index) const;
    [[nodiscard]] std::optional<std::vector<uint32_t>> calls_until(size_t from,
                                                                   uint32_t target) const;

    std::vector<BodyInstruction> m_instructions;
};

}  // namespace costprof::diagnose
