#pragma once

#include <span>
#include <string_view>

#include "symbols/frame.hpp"

namespace costprof::symbols {

/// Whether a text has these functions where DWARF declares them. If not, it is another file of the
/// same name or was edited since the build, and its lines would mislead.
bool declares(std::string_view text, std::span<const Function* const> functions);

}  // namespace costprof::symbols
