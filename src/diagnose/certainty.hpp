#pragma once

#include <cstdint>

#include "symbols/symbolizer.hpp"

namespace costprof::diagnose {

enum class Certainty : uint8_t { certain, line_unknown, function_unknown };

/// How far the optimiser's record of an instruction's origins vouches for one frame of its inline
/// stack. This is all that can be told without a debug twin.
Certainty certainty_of(symbols::Symbolizer& module, uint32_t offset,
                       const symbols::InlineStack& inline_stack, size_t depth);

}  // namespace costprof::diagnose
