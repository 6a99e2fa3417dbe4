#pragma once

#include <string_view>

#include "diagnose/diagnosis.hpp"

namespace costprof::diagnose {

/// A function that returns `Err` is off the stack by the time the host sees the failure. If exactly
/// one line in the functions that ran names the error's variant, this moves the stack there.
void place_returned_error(SymbolizedRecord& symbolized, std::string_view variant, Diagnosis& found);

}  // namespace costprof::diagnose
