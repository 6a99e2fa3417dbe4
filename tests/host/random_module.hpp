#pragma once

#include <random>

#include "support/bytes.hpp"

namespace costprof::testing {

/// A valid Soroban contract that draws on every instruction that Soroban allows. Its export `run`
/// takes nothing, and returns a digest of its globals, its memory and what its functions computed.
Bytes random_contract(std::mt19937_64& random);

}  // namespace costprof::testing
