#include "soroban/xdr/keys.hpp"

#include "soroban/xdr/bridge.hpp"
#include "soroban/xdr/strkey.hpp"

namespace costprof::soroban {

static_assert(static_cast<int>(KeyKind::code) == static_cast<int>(formats::KeyKind::code));

KeyParts read_key(ByteView key) {
    const formats::Key parts = ask_bridge([&] { return formats::read_key(to_rust(key)); });
    return {.kind = static_cast<KeyKind>(parts.kind),
            .owner = std::string(parts.owner),
            .asset = std::string(parts.asset),
            .data_key = from_rust(parts.data_key),
            .code_hash = parts.code_hash};
}

KeyKind key_kind(ByteView key) {
    return static_cast<KeyKind>(ask_bridge([&] { return formats::key_kind(to_rust(key)); }));
}

bool is_nonce(ByteView key) {
    return key_kind(key) == KeyKind::temporary_data &&
           read_key(key).data_key.kind == Value::Kind::nonce;
}

bool is_instance_key(ByteView key) {
    // All instance keys have one size, so most other keys need not be decoded.
    static const size_t size = instance_key(contract_address({})).size();
    return key.size() == size && key_kind(key) == KeyKind::persistent_data &&
           read_key(key).data_key.kind == Value::Kind::instance_key;
}

Bytes code_key(const Hash& code_hash) {
    return ask_for_xdr([&] { return formats::code_key(code_hash); });
}

Bytes instance_key(const std::string& contract) {
    return ask_for_xdr([&] { return formats::instance_key(contract); });
}

Bytes account_key(const std::string& account) {
    return ask_for_xdr([&] { return formats::account_key(account); });
}

Bytes data_key(const std::string& contract, ByteView key, bool is_persistent) {
    Bytes whole = data_key_prefix(contract);
    whole.insert(whole.end(), key.begin(), key.end());
    whole.insert(whole.end(), {0, 0, 0, static_cast<uint8_t>(is_persistent)});
    return whole;
}

Bytes data_key_prefix(const std::string& contract) {
    return ask_for_xdr([&] { return formats::data_key_prefix(contract); });
}

}  // namespace costprof::soroban
