#include "soroban/simulate/signatures.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

namespace costprof::soroban {
namespace {

constexpr uint32_t signature_size = 64;

Json map_entry(Json key, Json value) {
    return {{"key", std::move(key)}, {"val", std::move(value)}};
}

Json signature_part(const SpecType& type, const TestKey& key, const Hash& payload) {
    if (type.kind == "bytes_n" && type.length == key.public_key().size()) {
        return {{"bytes", to_hex(key.public_key())}};
    }
    if (type.kind == "bytes" || (type.kind == "bytes_n" && type.length == signature_size)) {
        return {{"bytes", to_hex(key.sign(payload))}};
    }
    return nullptr;
}

Json signature_struct(std::vector<SpecField> fields, const TestKey& key, const Hash& payload) {
    std::ranges::sort(fields, {}, &SpecField::name);
    Json entries = Json::array();
    for (const SpecField& field : fields) {
        Json part = signature_part(field.type, key, payload);
        if (part.is_null()) {
            return nullptr;
        }
        entries.push_back(map_entry({{"symbol", field.name}}, std::move(part)));
    }
    return entries.empty() ? Json() : Json{{"map", std::move(entries)}};
}

Json one_signature(const SpecType& type, const Spec& spec, const TestKey& key,
                   const Hash& payload) {
    const auto named = spec.types.find(type.name);
    return named == spec.types.end() ? signature_part(type, key, payload)
                                     : signature_struct(named->second.fields, key, payload);
}

}  // namespace

Json account_signature(const TestKey& key, const Hash& payload) {
    const std::vector<SpecField> fields{
        {"public_key", "", {.kind = "bytes_n", .length = sizeof(Hash)}},
        {"signature", "", {.kind = "bytes_n", .length = signature_size}}};
    return {{"vec", Json::array({signature_struct(fields, key, payload)})}};
}

Json custom_signature(const SpecType& type, const Spec& spec, std::span<const TestKey> keys,
                      const Hash& payload) {
    if (keys.empty()) {
        return nullptr;
    }
    if (type.kind != "vec" && type.kind != "map") {
        return one_signature(type, spec, keys.front(), payload);
    }
    Json items = Json::array();
    for (const TestKey& key : keys) {
        Json first = one_signature(type.parts.front(), spec, key, payload);
        Json last = one_signature(type.parts.back(), spec, key, payload);
        if (first.is_null() || last.is_null()) {
            return nullptr;
        }
        items.push_back(type.kind == "map" ? map_entry(first, last) : first);
    }
    return {{type.kind, std::move(items)}};
}

}  // namespace costprof::soroban
