#pragma once

#include "build/tracing/lineage.hpp"

namespace costprof::build {

/// The original checks that an optimised one stands for. Binaryen's own answer will not do: an `if`
/// that it makes is placed at the block that it replaces, and of two fused checks it names one. But
/// the instructions of the condition keep their places, and each of them fed a check.
Lineage lineage_of_check(const TraceState& state, InstructionId check);

/// Where equal ends of two branches were folded into one, adds the one that vanished.
void add_folded_code(TraceState& state);

}  // namespace costprof::build
