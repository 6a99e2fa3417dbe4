#pragma once

// Finds the run-time checks that Rust adds to an expression. DWARF puts each at the first token of
// its operation, so `a * b / c` has two at `a`, and `a + b / c` only one.

#include "diagnose/rust_tokens.hpp"

namespace costprof::diagnose {

struct Operations {
    bool indexes = false;
    bool multiplies = false;
    bool subtracts = false;
    /// Set for `*`, `-`, `+`, a shift and a negation.
    bool can_overflow = false;
    /// Divides by something other than a constant.
    bool divides = false;
    /// Has a comparison, so a branch here may be the program's own rather than a check.
    bool compares = false;

    [[nodiscard]] bool is_arithmetic() const { return can_overflow || divides; }
};

Operations operations_at(const Tokens& tokens, size_t first);

/// The token after the operand that starts at `first`, with all its calls, fields and casts.
size_t end_of_operand(const Tokens& tokens, size_t first);

}  // namespace costprof::diagnose
