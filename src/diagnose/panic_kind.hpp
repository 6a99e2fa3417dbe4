#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "symbols/frame.hpp"

namespace costprof::diagnose {

enum class Panic : uint8_t {
    overflow,
    division_by_zero,
    out_of_bounds,
    unwrap,
    assertion,
    explicit_panic,
    bad_argument,
};

/// "[PANIC: Overflow]".
std::string label_of(Panic panic);
/// A sentence for a panic that has no message of its own.
std::string describe(Panic panic);

/// What the library frames below a contract's line say of a panic in them, outermost first.
/// For a division that is `division_by_zero`, though the smallest integer over -1 overflows.
std::optional<Panic> panic_in_library(std::span<const symbols::SourceFrame> frames);

/// Whether the function only raises panics, so that the cause lies in its caller.
bool raises_panics(const symbols::Function& function);

}  // namespace costprof::diagnose
