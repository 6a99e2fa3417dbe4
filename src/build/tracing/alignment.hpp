#pragma once

#include <map>

#include "build/tracing/listing.hpp"

namespace costprof::build {

/// Pairs the instructions of two versions of a function, in order, as `diff` pairs lines: by
/// opcode, an `if` counting as a `br_if`. Nothing is paired if thousands of instructions differ.
std::map<InstructionId, InstructionId> align(const Listing& left, const Body& left_body,
                                             const Listing& right, const Body& right_body);

}  // namespace costprof::build
