#pragma once

#include "build/tracing/lineage.hpp"

namespace costprof::build {

/// Finds the original checks behind an optimised one. Binaryen's source map is unreliable here: it
/// maps a new `if` to the block that it replaces, and two fused checks to only one of them. The
/// instructions of the condition are mapped correctly, so we follow each to the check that it fed.
Lineage lineage_of_check(const TraceState& state, InstructionId check);

/// Where Binaryen merged the identical tails of two branches, adds the removed tail as an origin.
void add_folded_code(TraceState& state);

}  // namespace costprof::build
