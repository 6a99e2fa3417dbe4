#pragma once

// The custom section in which an optimised module carries its symbols. The original DWARF stays
// inside it, with the code that it describes, so that no other tool mistakes it for this code's.

#include "support/bytes.hpp"
#include "symbols/matching/origins.hpp"

namespace costprof::symbols {

struct SymbolMap {
    /// Of the optimised Code section, since tools that rewrite code keep unknown sections.
    uint64_t code_fingerprint = 0;
    /// The whole module before optimisation, with its DWARF and names.
    Bytes original;
    Origins origins;

    bool operator==(const SymbolMap&) const = default;
};

uint64_t fingerprint(ByteView code);

Bytes encode_symbol_map(const SymbolMap& map);
/// Throws `InputError` for damage, and for a format of another version.
SymbolMap decode_symbol_map(ByteView section);

}  // namespace costprof::symbols
