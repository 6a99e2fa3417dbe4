#pragma once

// Has a trapped twin format its own panic, through the functions of bridge/twin/panic_text.rs.

#include <optional>
#include <string>

#include "engine/machine.hpp"
#include "symbols/symbolizer.hpp"

namespace costprof::twin {

/// The address of the `PanicInfo`, if the call is in the panic handler.
std::optional<engine::Cell> panic_info(const engine::PausedCall& paused,
                                       symbols::Symbolizer& symbolizer);

/// `instance` has trapped in the panic handler. The message ends in "…" if it is cut short.
std::string panic_text(const engine::Instance& instance, engine::Cell info);

}  // namespace costprof::twin
