#pragma once

#include <map>

#include "build/tracing/listing.hpp"

namespace costprof::build {

/// Pairs the steps of two versions of a function, in order, as `diff` pairs lines: by opcode, an
/// `if` counting as a `br_if`. Nothing is paired if thousands of steps differ.
std::map<StepId, StepId> align(const Listing& left, const Body& left_body, const Listing& right,
                               const Body& right_body);

}  // namespace costprof::build
