#pragma once

#include <atomic>

namespace costprof {

/// Set by the command's Ctrl-C handler. Long work polls it, and stops with a partial result.
inline std::atomic<bool> interrupt_requested{false};

}  // namespace costprof
