#pragma once

#include <vector>

#include "chain/observer.hpp"
#include "symbols/symbolizer.hpp"

namespace costprof::twin {

/// A paused twin's frames, outermost first, each with the variables of the contract's own
/// functions. The caller fills in their nodes.
std::vector<record::TwinFrame> read_frames(const engine::PausedCall& paused,
                                           const symbols::ModuleSymbols& twin,
                                           symbols::Symbolizer& symbolizer,
                                           const chain::ShowValue& show);

}  // namespace costprof::twin
