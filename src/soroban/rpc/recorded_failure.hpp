#pragma once

// Explains a failure from the network's diagnostic events alone, which outlast its state.

#include <string>
#include <vector>

#include "soroban/xdr/value.hpp"

namespace costprof::soroban {

/// An error's data is its message, or a vector of the message and its arguments.
std::string diagnostic_message(const Value& data);

/// The calls that were in progress, outermost first, and then the errors that ended them. Empty if
/// the events end in no error. `events` are `DiagnosticEvent`s in XDR.
std::vector<std::string> recorded_failure(const std::vector<Bytes>& events);

}  // namespace costprof::soroban
