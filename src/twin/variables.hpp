#pragma once

#include <vector>

#include "chain/observer.hpp"
#include "symbols/symbolizer.hpp"
#include "twin/rust_types.hpp"

namespace costprof::twin {

/// One frame of a paused twin.
struct PausedFrame {
    uint32_t function = 0;
    /// 0 for the Wasm function itself; it counts the functions that are inlined into it.
    size_t depth = 0;
    symbols::FrameValues values;
};

/// The variables that a programmer can name there. One whose value is lost has no bytes. Throws
/// `InputError` if the DWARF is damaged.
std::vector<symbols::DwarfVariable> visible_variables(const symbols::ModuleSymbols& twin,
                                                      RustTypes& types, const PausedFrame& frame);

/// A paused twin's frames, outermost first, each with the variables of the contract's own
/// functions. The caller fills in their nodes.
std::vector<record::TwinFrame> read_frames(const engine::PausedCall& paused,
                                           const symbols::ModuleSymbols& twin,
                                           symbols::Symbolizer& symbolizer,
                                           const chain::ShowValue& show);

}  // namespace costprof::twin
