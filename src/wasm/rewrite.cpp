#include "wasm/rewrite.hpp"

#include "wasm/module.hpp"

namespace costprof::wasm {

bool is_symbol_section(std::string_view name) {
    return is_debug_section(name) || name == "name" || name == "producers" ||
           name == "target_features";
}

Bytes without_custom_sections(ByteView module, const std::function<bool(std::string_view)>& drops) {
    Bytes kept;
    auto from = module.begin();
    for (const Section& section : read_sections(module)) {
        if (section.id != 0 || !drops(section.name)) continue;
        kept.insert(kept.end(), from, module.begin() + section.header);
        from = module.begin() + section.end;
    }
    kept.insert(kept.end(), from, module.end());
    return kept;
}

void append_custom_section(Bytes& module, std::string_view name, ByteView data) {
    Bytes label;
    append_number(label, name.size());
    label.insert(label.end(), name.begin(), name.end());

    module.push_back(0);
    append_number(module, label.size() + data.size());
    module.insert(module.end(), label.begin(), label.end());
    module.insert(module.end(), data.begin(), data.end());
}

void append_number(Bytes& bytes, uint64_t number) {
    for (; number >= 0x80; number >>= 7) bytes.push_back(static_cast<uint8_t>(number | 0x80));
    bytes.push_back(static_cast<uint8_t>(number));
}

}  // namespace costprof::wasm
