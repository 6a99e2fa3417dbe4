#include "soroban/spec/key_text.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "soroban/spec/show.hpp"
#include "soroban/xdr/json.hpp"
#include "soroban/xdr/keys.hpp"

namespace costprof::soroban {
namespace {

std::string data_key_text(const KeyParts& parts) {
    const Value& key = parts.data_key;
    if (key.kind == Value::Kind::instance_key) return "instance of " + parts.owner;
    if (key.kind == Value::Kind::nonce) return fmt::format("nonce {} of {}", key.text, parts.owner);
    return fmt::format("{} entry {} of {}",
                       parts.kind == KeyKind::temporary_data ? "temporary" : "persistent",
                       show_value(key), parts.owner);
}

}  // namespace

std::string describe_key(ByteView key) {
    const KeyParts parts = read_key(key);
    if (parts.kind == KeyKind::code) return "code " + to_hex(parts.code_hash);
    if (parts.kind != KeyKind::classic) return data_key_text(parts);
    if (!parts.asset.empty()) return fmt::format("{} trustline of {}", parts.asset, parts.owner);
    // No contract can use the other kinds, so they get no wording of their own.
    return parts.owner.empty() ? decode_xdr("LedgerKey", key).dump() : "account " + parts.owner;
}

}  // namespace costprof::soroban
