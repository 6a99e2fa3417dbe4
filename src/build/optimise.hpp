#pragma once

#include <memory>

#include "build/binaryen.hpp"

namespace costprof::build {

/// Returns the module that `stellar contract build` would produce, plus function names and a symbol
/// map that leads back to the DWARF of `debug_build`.
Bytes optimise_with_symbols(const std::shared_ptr<const Bytes>& debug_build,
                            const Binaryen& binaryen);

}  // namespace costprof::build
