#pragma once

#include <string_view>

#include "diagnose/diagnosis.hpp"

namespace costprof::diagnose {

/// A function that returns `Err` has left by the time that the host sees a failure. This moves the
/// stack to the line that names the error's variant, if the functions that ran have just one.
void place_returned_error(SymbolizedRecord& symbolized, std::string_view variant, Diagnosis& found);

}  // namespace costprof::diagnose
