#pragma once

#include "diagnose/diagnosis.hpp"

namespace costprof::diagnose {

/// Names the argument, the storage key or the call whose value made the contract fail, if the kind
/// of failure and its stack point to one.
void add_cause(SymbolizedRecord& symbolized, const record::Failure& failure, Diagnosis& found);

}  // namespace costprof::diagnose
