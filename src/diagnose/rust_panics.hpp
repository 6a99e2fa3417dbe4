#pragma once

// Finds the panics written in the source, and the conditions that lead to them.

#include <optional>
#include <string>
#include <vector>

#include "diagnose/panic_kind.hpp"
#include "diagnose/rust_tokens.hpp"

namespace costprof::diagnose {

struct WrittenPanic {
    Panic kind = Panic::explicit_panic;
    uint32_t line = 0;
    uint32_t column = 0;
    /// Its string literal, if it has one.
    std::string message;
};

/// The `panic!`, `assert!`, `unwrap` or the like that starts at the token.
std::optional<WrittenPanic> panic_at(const Tokens& tokens, size_t i);

/// The panics that depend on a condition at the token: the `unwrap` that takes its value, the
/// `assert!` around it, or those in the arms of its `if`, `match` or `let else`.
std::vector<WrittenPanic> panics_decided_at(const Tokens& tokens, size_t i);

/// The first `panic!` or the like that is certain to follow the token's statement.
std::optional<WrittenPanic> panic_following(const Tokens& tokens, size_t i);

}  // namespace costprof::diagnose
