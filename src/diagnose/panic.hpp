#pragma once

#include "diagnose/diagnosis.hpp"

namespace costprof::diagnose {

/// Finds the kind and the line of the panic behind an `unreachable` instruction. In a release build
/// its message is gone, and the functions that raise it have been merged, so their names lie.
void explain_panic(SymbolizedRecord& symbolized, Diagnosis& found);

}  // namespace costprof::diagnose
