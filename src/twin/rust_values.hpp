#pragma once

// Writes a variable's bytes as a Rust programmer would: `Some(Order { amount: 5, to: alice })`.

#include <string>

#include "chain/observer.hpp"
#include "twin/rust_types.hpp"

namespace costprof::twin {

/// What a paused twin's values are read from.
struct ValueSource {
    RustTypes& types;
    /// What pointers point into.
    ByteView memory;
    /// For Soroban's values. It may be empty.
    const chain::ShowValue& show;
};

/// One printable line, which ends in "…" if the value is long.
std::string rust_value(const ValueSource& source, const Typed& value);

/// Its parts can be asked for as long as the source's members last.
chain::ShownValue rust_tree(const ValueSource& source, const symbols::DwarfVariable& variable);

}  // namespace costprof::twin
