#pragma once

#include <vector>

#include "chain/observer.hpp"
#include "symbols/symbolizer.hpp"
#include "twin/rust_types.hpp"

namespace costprof::twin {

/// The variables that a programmer can name in one frame. `depth` is 0 for the Wasm function
/// itself, and counts the functions that are inlined into it. Throws `InputError` if the DWARF is
/// damaged.
std::vector<symbols::DwarfVariable> visible_variables(const symbols::Dwarf& dwarf, RustTypes& types,
                                                      const symbols::FrameValues& values,
                                                      size_t depth);

/// A paused twin's frames, outermost first, each with the variables of the contract's own
/// functions. The caller fills in their nodes.
std::vector<record::TwinFrame> read_frames(const engine::PausedCall& paused,
                                           const symbols::ModuleSymbols& twin,
                                           symbols::Symbolizer& symbolizer,
                                           const chain::ShowValue& show);

}  // namespace costprof::twin
