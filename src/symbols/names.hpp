#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>

#include "wasm/module.hpp"

namespace costprof::symbols {

/// The name section's function names, as written, by function index. Damage ends the list.
std::map<uint32_t, std::string> function_names(std::span<const wasm::Section> sections);

/// A Rust symbol's whole path without its hash, as a replica prints it. Any other name is kept.
std::string demangle(std::string_view symbol);

/// A demangled name without modules and generic arguments: "swap", "Option::unwrap".
std::string short_name(std::string_view demangled);

}  // namespace costprof::symbols
