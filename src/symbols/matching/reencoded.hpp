#pragma once

// ic-wasm, which dfx and icp-cli run on every canister, parses a module and writes it again. That
// drops DWARF and dead code, and changes every index and offset, but no instruction that can run.

#include <map>
#include <optional>

#include "symbols/matching/origins.hpp"
#include "wasm/module.hpp"

namespace costprof::symbols {

struct Reencoding {
    /// The original's index of each function that can run.
    std::map<uint32_t, uint32_t> functions;
    Origins origins;
};

/// Nothing unless the two have the same data, and the same instructions in every function that an
/// export, the start function or a table leads to.
std::optional<Reencoding> match_reencoded(const wasm::Module& shipped,
                                          const wasm::Module& original);

}  // namespace costprof::symbols
