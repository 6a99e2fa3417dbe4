#pragma once

#include <memory>
#include <optional>
#include <string>

#include "support/bytes.hpp"
#include "symbols/dwarf.hpp"
#include "symbols/matching/origins.hpp"

namespace costprof::symbols {

/// The symbols embedded in a module, checked against its code.
struct Carried {
    bool has_names = false;
    /// These three are as in `Match`.
    std::shared_ptr<const Bytes> debug;
    std::shared_ptr<const Dwarf> dwarf;
    std::optional<Origins> origins;
    /// Why its debug information cannot be used, and the fix: "its DWARF ...". Usually empty.
    std::string refusal;
};

/// Throws `InputError` if the module itself is invalid.
Carried carried_symbols(const std::shared_ptr<const Bytes>& module);
/// The same, for a module that is decoded already.
Carried carried_symbols(const wasm::Module& module);

}  // namespace costprof::symbols
