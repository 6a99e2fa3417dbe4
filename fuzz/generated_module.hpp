#pragma once

#include <fuzzer/FuzzedDataProvider.h>

#include "support/bytes.hpp"

namespace costprof::fuzz {

/// A valid module, mostly of the instructions that the engine pairs. Mutated bytes are seldom one.
Bytes generated_module(FuzzedDataProvider& choices);

}  // namespace costprof::fuzz
