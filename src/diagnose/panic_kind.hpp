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

/// The kind of panic that the library frames below a contract's line imply; they are given
/// outermost first. Any division gives `division_by_zero`, though `MIN / -1` is an overflow.
std::optional<Panic> panic_in_library(std::span<const symbols::SourceFrame> frames);

/// Whether the function is a panic helper: it only raises a panic, whose cause is in its caller.
bool raises_panics(const symbols::Function& function);

}  // namespace costprof::diagnose
