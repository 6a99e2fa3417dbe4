#pragma once

#include "soroban/world/world.hpp"

namespace costprof::soroban {

/// Makes a call, profiled if it is marked so, and keeps its changes and its result. A call that
/// only sets the scene must succeed.
void make_call(World& world, const scenario::Call& call);

}  // namespace costprof::soroban
