#pragma once

// Finds where a panic began. Optimised Rust shares one block, which has no line, among many panics.
// The branch that led there still has its line.

#include "diagnose/diagnosis.hpp"

namespace costprof::diagnose {

enum class Evidence : uint8_t {
    /// The code that panics belongs to one line.
    own_code,
    /// A branch at the line went straight to shared code.
    branch,
    /// The line was the last to run before shared code, with no branch in between.
    precedes,
    none,
};

/// `site` is at a trap or at a call to a panic helper. Moves it to the instruction whose line best
/// shows the cause.
Evidence move_to_cause(SymbolizedRecord& symbolized, Activation& site);

}  // namespace costprof::diagnose
