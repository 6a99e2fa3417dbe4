#pragma once

// The custom section that holds an optimised module's symbols. The original module is nested inside
// it, so that no other tool applies the original DWARF to the optimised code.

#include "support/bytes.hpp"
#include "symbols/matching/origins.hpp"

namespace costprof::symbols {

struct SymbolMap {
    /// Of the optimised Code section. It detects a later rewrite by a tool that kept this section.
    uint64_t code_fingerprint = 0;
    /// The whole module before optimisation, with its DWARF and names.
    Bytes original;
    Origins origins;

    bool operator==(const SymbolMap&) const = default;
};

uint64_t fingerprint(ByteView code);

Bytes encode_symbol_map(const SymbolMap& map);
/// Throws `InputError` if the section is damaged or has another format version.
SymbolMap decode_symbol_map(ByteView section);

}  // namespace costprof::symbols
