#pragma once

// Tells a contract's own functions from those that a reader can pass over.

#include <cstdint>
#include <string_view>

#include "symbols/paths.hpp"

namespace costprof::symbols {

enum class Role : uint8_t {
    /// Of the project, or of a dependency that is not part of an SDK.
    contract,
    /// Of the standard library or an SDK.
    library,
    /// Written by an SDK's macro into the project's crate.
    generated,
    /// Named as a macro would name it. It is generated if it never leaves its first line.
    perhaps_generated,
};

/// `declared` is null without DWARF.
Role role_of(std::string_view demangled, const SourceFile* declared);

}  // namespace costprof::symbols
