#pragma once

// Edits to a module's custom sections. No edit moves an offset within the Code section.

#include <cstdint>
#include <functional>
#include <string_view>

#include "support/bytes.hpp"

namespace costprof::wasm {

/// The section that `build` adds to an optimised module. It holds the unoptimised module and a map
/// of offsets into it.
constexpr std::string_view symbol_map_section = ".debug_costprof";

/// Where `build` notes Cargo's settings, if they are not fit for a release. docs/building.md has
/// the format.
constexpr std::string_view build_settings_section = ".debug_costprof_settings";

/// DWARF sections, and any other whose name starts with ".debug_".
inline bool is_debug_section(std::string_view name) {
    return name.starts_with(".debug_");
}

/// A debug section, or another that the linker leaves out when it strips symbols.
bool is_symbol_section(std::string_view name);

Bytes without_custom_sections(ByteView module, const std::function<bool(std::string_view)>& drops);

void append_custom_section(Bytes& module, std::string_view name, ByteView data);

/// As unsigned LEB128.
void append_number(Bytes& bytes, uint64_t number);

}  // namespace costprof::wasm
