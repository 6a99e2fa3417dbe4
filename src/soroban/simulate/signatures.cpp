#include "soroban/simulate/signatures.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "soroban/xdr/value.hpp"

namespace costprof::soroban {
namespace {

constexpr uint32_t signature_size = 64;

Json symbol_value(const std::string& name) {
    return {{"symbol", escaped_text(name)}};
}

std::string base64_url(ByteView bytes) {
    std::string text = to_base64(bytes);
    std::ranges::replace(text, '+', '-');
    std::ranges::replace(text, '/', '_');
    std::erase(text, '=');
    return text;
}

Json signature_part(const SpecType& type, const StoredKey& key, const Hash& payload) {
    if (type.kind == "bytes_n" && type.length == key.bytes().size())
        return bytes_value(key.bytes());
    if (type.kind == "bytes" || (type.kind == "bytes_n" && type.length == signature_size))
        return bytes_value(key.is_passkey ? key.account.sign_with_passkey(payload)
                                          : key.account.sign(payload));
    return nullptr;
}

bool is_client_data(const SpecField& field) {
    return field.name.starts_with("client");
}

Json assertion_part(const SpecField& field, const StoredKey& key, const Hash& payload) {
    const WebAuthnAssertion assertion(key.account, payload);
    if (is_client_data(field)) return bytes_value(assertion.client_data);
    if (field.name.starts_with("auth")) return bytes_value(assertion.authenticator_data);
    if (field.name.starts_with("sig")) return bytes_value(assertion.signature);
    return field.type.length == key.bytes().size() ? bytes_value(key.bytes()) : Json();
}

Json signature_struct(const std::vector<SpecField>& fields, const StoredKey& key,
                      const Hash& payload) {
    const bool is_assertion = key.is_passkey && std::ranges::any_of(fields, is_client_data);
    std::vector<std::pair<Json, Json>> entries;
    for (const SpecField& field : fields) {
        Json part = is_assertion ? assertion_part(field, key, payload)
                                 : signature_part(field.type, key, payload);
        // Beside a passkey's signature, other bytes are signed in a way that we cannot know.
        const bool is_unknown = key.is_passkey && !is_assertion && field.type.kind == "bytes" &&
                                !field.name.starts_with("sig");
        if (part.is_null() || is_unknown) return nullptr;
        entries.emplace_back(symbol_value(field.name), std::move(part));
    }
    return entries.empty() ? Json() : map_value(entries);
}

Json one_signature(const SpecType& type, const Spec& spec, const StoredKey& key,
                   const Hash& payload) {
    const auto named = spec.types.find(type.name);
    return named == spec.types.end() ? signature_part(type, key, payload)
                                     : signature_struct(named->second.fields, key, payload);
}

}  // namespace

Json bytes_value(ByteView bytes) {
    return {{"bytes", to_hex(bytes)}};
}

Json map_value(const std::vector<std::pair<Json, Json>>& entries) {
    Json items = Json::array();
    for (const auto& [key, value] : entries) items.push_back({{"key", key}, {"val", value}});
    return decode_xdr("ScVal", sorted_map(encode_xdr("ScVal", {{"map", std::move(items)}})));
}

WebAuthnAssertion::WebAuthnAssertion(const TestKey& key, const Hash& payload)
    : authenticator_data(to_bytes(sha256(as_bytes("wallet.example")))),
      client_data(
          to_bytes(as_bytes(R"({"type":"webauthn.get","challenge":")" + base64_url(payload) +
                            R"(","origin":"https://wallet.example","crossOrigin":false})"))) {
    // The user is present and verified, the key is backed up, and there is no counter.
    authenticator_data.insert(authenticator_data.end(), {0x1d, 0, 0, 0, 0});
    Bytes message = authenticator_data;
    std::ranges::copy(sha256(client_data), std::back_inserter(message));
    signature = key.sign_with_passkey(sha256(message));
}

Json WebAuthnAssertion::as_struct(const std::string& client_data_field) const {
    return map_value({{symbol_value("authenticator_data"), bytes_value(authenticator_data)},
                      {symbol_value(client_data_field), bytes_value(client_data)},
                      {symbol_value("signature"), bytes_value(signature)}});
}

Json account_signature(const TestKey& key, const Hash& payload) {
    const Json signature = map_value({{symbol_value("public_key"), bytes_value(key.public_key())},
                                      {symbol_value("signature"), bytes_value(key.sign(payload))}});
    return {{"vec", Json::array({signature})}};
}

Json custom_signature(const SpecType& type, const Spec& spec, std::span<const StoredKey> keys,
                      const Hash& payload) {
    if (keys.empty()) return nullptr;
    if (type.kind != "vec" && type.kind != "map")
        return one_signature(type, spec, keys.front(), payload);
    Json items = Json::array();
    for (const StoredKey& key : keys) {
        Json first = one_signature(type.parts.front(), spec, key, payload);
        Json last = one_signature(type.parts.back(), spec, key, payload);
        if (first.is_null() || last.is_null()) return nullptr;
        items.push_back(type.kind == "map" ? Json{{"key", first}, {"val", last}} : first);
    }
    return {{type.kind, std::move(items)}};
}

}  // namespace costprof::soroban
