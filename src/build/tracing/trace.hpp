#pragma once

// Finds the origin of each optimised instruction, correcting Binaryen's source map where needed.

#include <map>
#include <vector>

#include "symbols/matching/origins.hpp"
#include "wasm/module.hpp"

namespace costprof::build {

/// The original function that an optimised one is named after.
struct Ancestor {
    uint32_t function = 0;
    /// Binaryen created it by merging that function with others that differ only in constants.
    bool shared = false;
};

/// A second run of the optimiser, with a source map. The map disables a final clean-up, so this
/// module has the same functions as the one that ships, with a few more instructions.
struct MappedRun {
    const wasm::Module& module;
    /// By function index, imports counted.
    std::vector<Ancestor> ancestors;
    /// From an offset in its code to one in the original's.
    std::map<uint32_t, uint32_t> sources;
};

symbols::Origins trace_origins(const wasm::Module& original, const wasm::Module& shipped,
                               const MappedRun& run);

}  // namespace costprof::build
