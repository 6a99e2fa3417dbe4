#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "wasm/module.hpp"

namespace costprof::symbols {

/// The name section's function names, still mangled, by function index. If the section is damaged,
/// those before the damage.
std::map<uint32_t, std::string> function_names(std::span<const wasm::Section> sections);

/// The name that the linker gave the module, without ".wasm". Empty if it has none, or none that is
/// fit for a file.
std::string module_name(std::span<const wasm::Section> sections);

/// Finishes a name that a linker demangled as if it were C++: "rts::grow::h0123456789abcdef" gives
/// "rts::grow". Other names are unchanged.
std::string without_hash(const std::string& name);

/// A Rust symbol's full path without its hash, as a replica prints it. Other names are unchanged.
std::string demangle(std::string_view symbol);

/// A demangled name without modules and generic arguments: "swap", "Option::unwrap".
std::string short_name(std::string_view demangled);

/// A type as it is written after a `use`: "core::option::Option<pool::Key>" gives "Option<Key>".
std::string without_modules(std::string_view type);

/// "get<pool::Key, u32>" gives "Key" and "u32".
std::vector<std::string> generic_arguments(std::string_view instance);

}  // namespace costprof::symbols
