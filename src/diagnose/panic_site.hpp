#pragma once

// Where a panic began. Optimised Rust shares one block among many panics, at line 0; the branch
// that led there still has its line.

#include "diagnose/diagnosis.hpp"

namespace costprof::diagnose {

enum class Evidence : uint8_t {
    /// The code that panics belongs to one line.
    own_code,
    /// A branch at the line went straight to shared code.
    branch,
    /// The line ran last before shared code, and no branch decided.
    precedes,
    none,
};

/// Moves the innermost frame of the stack, which stands at a trap or at a call that raises a panic,
/// to the instruction that best tells its line.
Evidence move_to_cause(SymbolizedRecord& symbolized, Activation& site);

}  // namespace costprof::diagnose
