#pragma once

// A test leaves its native contracts without code. Given modules stand in for them.

#include <string>

#include "soroban/world/world.hpp"

namespace costprof::soroban {

/// Gives an id to each module that has none and can only be meant for one contract of the
/// snapshot, so that no empty twin of that contract is deployed.
void place_stand_ins(World& world);

/// The contracts that no module stands in for, each with its storage keys and recorded calls, and a
/// command to paste. Empty if there is none.
std::string describe_missing_code(const World& world);

}  // namespace costprof::soroban
