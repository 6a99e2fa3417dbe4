#pragma once

// Turns what Binaryen says of an optimised module into origins that can be relied on.

#include <map>
#include <vector>

#include "symbols/matching/origins.hpp"
#include "wasm/module.hpp"

namespace costprof::build {

/// The original function that an optimised one is named after.
struct Ancestor {
    uint32_t function = 0;
    /// Binaryen made it, for that function and others that differ from it in constants only.
    bool shared = false;
};

/// A second run of the optimiser, which was asked where everything went. Being asked costs it a
/// last clean-up, so its functions are those that ship, with a few more instructions.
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
