#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>

#include "wasm/module.hpp"

namespace costprof::symbols {

/// The name section's function names, still mangled, by function index. If the section is damaged,
/// those before the damage.
std::map<uint32_t, std::string> function_names(std::span<const wasm::Section> sections);

/// A Rust symbol's full path without its hash, as a replica prints it. Other names are unchanged.
std::string demangle(std::string_view symbol);

/// A demangled name without modules and generic arguments: "swap", "Option::unwrap".
std::string short_name(std::string_view demangled);

}  // namespace costprof::symbols
