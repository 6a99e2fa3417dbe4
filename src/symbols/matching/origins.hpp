#pragma once

// Where each instruction of an optimised module came from. Offsets count from the start of a Code
// section's payload.

#include <cstdint>
#include <map>
#include <vector>

namespace costprof::symbols {

/// A place in the unoptimised module, innermost first: an instruction, then each call that the
/// optimiser replaced with its callee's body. Its source frames are those of each offset in turn.
using Place = std::vector<uint32_t>;

struct Origin {
    /// Empty if it is not known.
    Place place;
    /// False if the place is a neighbour's, or one of several.
    bool certain = false;
    /// The other places that it stands for, where checks were fused or equal code was merged.
    std::vector<Place> others;

    bool operator==(const Origin&) const = default;
};

/// By offset in the optimised module. A function's first byte has an entry too, so that the cost of
/// entering it has a place.
using Origins = std::map<uint32_t, Origin>;

}  // namespace costprof::symbols
