#pragma once

// A test leaves its native contracts without code. Given modules stand in for them.

#include <string>

#include "soroban/steps/soroban_chain.hpp"

namespace costprof::soroban {

/// Gives an id to each module that has none and can only be meant for one contract of the
/// snapshot, so that it is not deployed as a second, empty contract.
void place_stand_ins(SorobanChain& chain);

/// The contracts that no module stands in for, each with its storage keys and recorded calls, and a
/// command to paste. Empty if there is none.
std::string describe_missing_code(const SorobanChain& chain);

}  // namespace costprof::soroban
