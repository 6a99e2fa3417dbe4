#pragma once

// What a frame of shipped code shows in place of variables.

#include <vector>

#include "debug/paused.hpp"

namespace costprof::debug {

/// Its locals, its operand stack if that is known, and the globals.
std::vector<chain::ShownValue> wasm_scopes(const Frame& frame);

}  // namespace costprof::debug
