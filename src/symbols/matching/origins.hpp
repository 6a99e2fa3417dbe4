#pragma once

// Where each instruction of an optimised module came from. Offsets count from the start of a Code
// section's payload.

#include <cstdint>
#include <map>
#include <vector>

namespace costprof::symbols {

/// A position in the unoptimised module, innermost first: an instruction, then each call that the
/// optimiser inlined around it. Its source frames are those of all these offsets.
using Place = std::vector<uint32_t>;

struct Origin {
    /// Empty if it is not known.
    Place place;
    /// False if the place was guessed from a nearby instruction, or is one of several.
    bool certain = false;
    /// Its other origins, where the optimiser merged checks or identical code.
    std::vector<Place> others;

    bool operator==(const Origin&) const = default;
};

/// By offset in the optimised module. A function's first byte has an entry too, for the cost of
/// entering it.
using Origins = std::map<uint32_t, Origin>;

}  // namespace costprof::symbols
