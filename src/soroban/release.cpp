#include "soroban/release.hpp"

#include <algorithm>

#include "bridge/formats.hpp"
#include "wasm/module.hpp"
#include "wasm/rewrite.hpp"

namespace costprof::soroban {
namespace {

constexpr std::string_view spec_section_name = "contractspecv0";

/// Replaces the spec as the Stellar CLI does, at the end of the module.
Bytes with_shaken_spec(Bytes module) {
    rust::Vec<uint8_t> shaken;
    try {
        shaken = formats::shaken_spec({module.data(), module.size()});
    } catch (const std::exception&) {
        // The host does not read the spec, so a module with an unreadable one still uploads.
        return module;
    }
    size_t spec_size = 0;
    for (const wasm::Section& section : wasm::read_sections(module)) {
        if (section.id == 0 && section.name == spec_section_name) spec_size += section.data.size();
    }
    if (shaken.empty() || shaken.size() == spec_size) return module;

    Bytes result = wasm::without_custom_sections(
        module, [](std::string_view name) { return name == spec_section_name; });
    wasm::append_custom_section(result, spec_section_name, {shaken.data(), shaken.size()});
    return result;
}

}  // namespace

Bytes as_released(ByteView module) {
    Bytes stripped = wasm::without_custom_sections(module, wasm::is_symbol_section);
    // An optimised build was shaken first, and Binaryen may since have cut the markers' zero bytes.
    const bool optimised = std::ranges::any_of(
        wasm::read_sections(module),
        [](const wasm::Section& section) { return section.name == wasm::symbol_map_section; });
    return optimised ? stripped : with_shaken_spec(std::move(stripped));
}

}  // namespace costprof::soroban
