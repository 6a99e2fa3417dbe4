#pragma once

// Writes a variable's bytes as a Rust programmer would: `Some(Order { amount: 5, to: alice })`.

#include <map>
#include <string>

#include "chain/observer.hpp"
#include "symbols/dwarf.hpp"

namespace costprof::twin {

/// Types of one twin, read once each. Every member throws `InputError` if the DWARF is damaged.
class RustTypes {
public:
    explicit RustTypes(const symbols::Dwarf& dwarf) : m_dwarf(dwarf) {}

    const symbols::DwarfType& operator[](symbols::TypeId id);
    uint64_t size(symbols::TypeId id);
    /// "&Option<Address>".
    std::string name(symbols::TypeId id);
    /// Whether it holds nothing, even behind references, as Soroban's `Env` does.
    bool is_empty(symbols::TypeId id);

private:
    const symbols::Dwarf& m_dwarf;
    std::map<symbols::TypeId, symbols::DwarfType> m_types;
};

/// A longer value ends in "…".
constexpr size_t longest_value = 400;

/// `memory` is what its pointers point into. `show` is for Soroban's values, and may be empty.
std::string rust_value(RustTypes& types, symbols::TypeId type, ByteView bytes, ByteView memory,
                       const chain::ShowValue& show);

}  // namespace costprof::twin
