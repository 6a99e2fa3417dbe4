#include "soroban/simulate/accepting_check.hpp"

#include "wasm/reader.hpp"
#include "wasm/rewrite.hpp"

namespace costprof::soroban {
namespace {

constexpr std::string_view check_name = "__check_auth";

Bytes exports_with_check(const wasm::Module& module) {
    std::vector<wasm::Export> exports = module.exports;
    std::erase_if(exports, [](const wasm::Export& item) { return item.name == check_name; });
    exports.push_back({std::string(check_name), wasm::ExternKind::function,
                       static_cast<uint32_t>(module.functions.size())});
    Bytes payload;
    wasm::append_number(payload, exports.size());
    for (const wasm::Export& item : exports) {
        wasm::append_number(payload, item.name.size());
        payload.insert(payload.end(), item.name.begin(), item.name.end());
        payload.push_back(static_cast<uint8_t>(item.kind));
        wasm::append_number(payload, item.index);
    }
    return payload;
}

Bytes with_item(const wasm::Section& section, const Bytes& item) {
    wasm::Reader reader(section.data);
    Bytes payload;
    wasm::append_number(payload, uint64_t{reader.u32()} + 1);
    const ByteView items = reader.bytes(reader.remaining());
    payload.insert(payload.end(), items.begin(), items.end());
    payload.insert(payload.end(), item.begin(), item.end());
    return payload;
}

}  // namespace

Bytes accepting_account() {
    using namespace std::string_view_literals;
    return to_bytes(
        as_bytes("\0asm\1\0\0\0"
                 "\x01\x08\x01\x60\x03\x7e\x7e\x7e\x01\x7e"  // (type (func (param i64 i64 i64)
                                                             // (result i64)))
                 "\x03\x02\x01\x00"                          // (func (type 0))
                 "\x07\x10\x01\x0c__check_auth\x00\x00"      // (export "__check_auth" (func 0))
                 "\x0a\x06\x01\x04\x00\x42\x02\x0b"          // its body returns the void value
                 "\x00\x1e\x11"
                 "contractenvmetav0\0\0\0\0\0\0\0\x16\0\0\0\0"sv));  // protocol 22
}

std::optional<Bytes> with_accepting_check(ByteView module) {
    constexpr size_t preamble = 8;
    const Bytes type{0x60, 0x03, 0x7e, 0x7e, 0x7e, 0x01, 0x7e};
    const Bytes body{0x04, 0x00, 0x42, 0x02, 0x0b};
    const auto decoded = wasm::decode(std::make_shared<const Bytes>(to_bytes(module)));
    if (decoded->code.empty() || decoded->exports.empty()) return std::nullopt;
    Bytes type_index;
    wasm::append_number(type_index, decoded->types.size());

    Bytes changed = to_bytes(module.first(preamble));
    for (const wasm::Section& section : decoded->sections) {
        const std::string_view name = section.id == 0 ? "" : std::string_view(section.name);
        Bytes payload = to_bytes(module.subspan(section.begin, section.end - section.begin));
        if (name == "Type") payload = with_item(section, type);
        if (name == "Function") payload = with_item(section, type_index);
        if (name == "Export") payload = exports_with_check(*decoded);
        if (name == "Code") {
            payload = with_item(section, body);
            if (payload.size() != section.data.size() + body.size()) return std::nullopt;
        }
        changed.push_back(section.id);
        wasm::append_number(changed, payload.size());
        changed.insert(changed.end(), payload.begin(), payload.end());
    }
    return changed;
}

}  // namespace costprof::soroban
