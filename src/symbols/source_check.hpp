#pragma once

#include <span>
#include <string_view>

#include "symbols/frame.hpp"

namespace costprof::symbols {

/// Whether the text has these functions on the lines that DWARF gives. If not, it is another file
/// of the same name or was edited after the build, and quoting it would mislead.
bool declares(std::string_view text, std::span<const Function* const> functions);

}  // namespace costprof::symbols
