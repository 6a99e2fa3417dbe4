#include "soroban/network/executable.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

namespace costprof::soroban {
namespace {

Json::json_pointer executable_in_entry() {
    return Json::json_pointer("/data/contract_data/val/contract_instance/executable");
}

}  // namespace

std::optional<Hash> executable_of(const Ledger& ledger, const Bytes& key) {
    const auto found = ledger.entries.find(key);
    if (found == ledger.entries.end() || !found->second.xdr ||
        key_kind(key) != KeyKind::persistent_data) {
        return std::nullopt;
    }
    const Json entry = decode_xdr("LedgerEntry", *found->second.xdr);
    const Json::json_pointer hash = executable_in_entry() / "wasm";
    if (!entry.contains(hash)) {
        return std::nullopt;
    }
    return parse_hash(entry[hash].get<std::string>(), "a code hash");
}

void set_executable(Ledger& ledger, const Bytes& instance, const Hash& code_hash) {
    LedgerEntry& stored = ledger.entries.at(instance);
    Json entry = decode_xdr("LedgerEntry", *stored.xdr);
    entry[executable_in_entry()] = {{"wasm", to_hex(code_hash)}};
    stored.xdr = std::make_shared<const Bytes>(encode_xdr("LedgerEntry", entry));
}

bool is_code_in_use(const Ledger& ledger, std::span<const Bytes> keys, const Bytes& code) {
    return std::ranges::any_of(keys, [&](const Bytes& key) {
        return executable_of(ledger, key) == hash_in_code_key(code);
    });
}

Hash hash_in_code_key(const Bytes& key) {
    Hash hash{};
    std::ranges::copy(ByteView(key).last(hash.size()), hash.begin());
    return hash;
}

}  // namespace costprof::soroban
