#pragma once

#include "diagnose/diagnosis.hpp"

namespace costprof::diagnose {

/// Finds the kind and the line of the panic behind an `unreachable` instruction. A release build
/// has no panic message, and merges the panic helper functions, so their names are unreliable.
void explain_panic(SymbolizedRecord& symbolized, Diagnosis& found);

}  // namespace costprof::diagnose
