#pragma once

// Ctrl-C, and the other ways in which the process can be ended early.

#include "support/stop.hpp"

namespace costprof::cli {

/// From now on, a signal that ends the process removes its temporary files first, and a closed pipe
/// or a size limit is an error that we can report.
void handle_signals();

/// Returns a new token, which the next Ctrl-C stops. A second one ends the process.
StopToken catch_interrupt();
/// Lets the signals that would end the process stop that token instead, or end it again.
void catch_termination(bool is_caught);
/// Whether a signal has stopped any of those tokens.
bool was_interrupted();

}  // namespace costprof::cli
