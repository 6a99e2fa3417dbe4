#pragma once

// A function that returns `Err` is off the stack by the time the host sees the failure. So the twin
// is run again, with a breakpoint wherever the source makes that error.

#include <set>
#include <string_view>

#include "symbols/symbolizer.hpp"

namespace costprof::twin {

/// The instructions of these functions that make a value of the enum's variant. None for a
/// function whose source is not found.
std::set<uint32_t> instructions_making(std::string_view variant,
                                       const std::set<uint32_t>& functions,
                                       symbols::Symbolizer& twin);

}  // namespace costprof::twin
