#include "soroban/spec/release.hpp"

#include <algorithm>

#include "soroban/spec/spec.hpp"
#include "soroban/xdr/bridge.hpp"
#include "wasm/module.hpp"
#include "wasm/rewrite.hpp"

namespace costprof::soroban {
namespace {

constexpr std::string_view spec_section_name = "contractspecv0";

/// Replaces the spec as the Stellar CLI does, at the end of the module.
Bytes with_shaken_spec(Bytes module) {
    const Bytes spec = joined_sections(module, spec_section_name);
    const Bytes meta = joined_sections(module, "contractmetav0");
    Bytes shaken;
    try {
        shaken = from_rust(formats::shaken_spec(to_rust(module), to_rust(spec), to_rust(meta)));
    } catch (const std::exception&) {
        // The host does not read the spec, so a module with an unreadable one still uploads.
        return module;
    }
    if (shaken.empty() || shaken == spec) return module;

    Bytes result = wasm::without_custom_sections(
        module, [](std::string_view name) { return name == spec_section_name; });
    wasm::append_custom_section(result, spec_section_name, shaken);
    return result;
}

}  // namespace

Bytes meta_entry(std::string_view key, std::string_view value) {
    return ask_for_xdr(
        [&] { return formats::meta_entry(to_rust(as_bytes(key)), to_rust(as_bytes(value))); });
}

Bytes as_released(ByteView module) {
    Bytes stripped = wasm::without_custom_sections(module, wasm::is_symbol_section);
    // An optimised build was shaken first, and Binaryen may since have cut the markers' zero bytes.
    const bool optimised = std::ranges::any_of(
        wasm::read_sections(module),
        [](const wasm::Section& section) { return section.name == wasm::symbol_map_section; });
    return optimised ? stripped : with_shaken_spec(std::move(stripped));
}

}  // namespace costprof::soroban
