#pragma once

// Separates a contract's own functions from library and generated ones, which reports hide.

#include <cstdint>
#include <string_view>

#include "symbols/paths.hpp"

namespace costprof::symbols {

enum class Role : uint8_t {
    /// From the project, or from a dependency that is not part of an SDK.
    contract,
    /// From the standard library or an SDK.
    library,
    /// Written by an SDK's macro into the project's crate.
    generated,
    /// Has a name that an SDK's macro could have made. It counts as generated wherever its line is
    /// that of its declaration.
    perhaps_generated,
};

/// Work of a library that deserves a frame at any depth.
enum class Service : uint8_t {
    none,
    /// It only calls back into the project, as an executor does, and is never worth a frame.
    glue,
    allocator,
    decoding,
    encoding,
    collector,
};

/// For a Rust library's function.
Service service_of(std::string_view demangled);

/// Whether the name is enough to tell that a function is a library's.
bool is_library_name(std::string_view demangled);

/// `declared` is null without DWARF.
Role role_of(std::string_view demangled, const SourceFile* declared);

}  // namespace costprof::symbols
