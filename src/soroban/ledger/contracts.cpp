#include "soroban/ledger/contracts.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "soroban/xdr/json.hpp"
#include "soroban/xdr/strkey.hpp"

namespace costprof::soroban {
namespace {

/// The entry that an instance refers to holds the hash of its code.
std::optional<Hash> referenced_code(const LedgerEntry& entry) {
    const Value hash = entry.xdr ? entry_value(*entry.xdr) : Value{};
    if (hash.kind != Value::Kind::bytes) return std::nullopt;
    return parse_hash(to_hex(as_bytes(hash.text)), "a code hash");
}

}  // namespace

std::optional<Executable> find_executable(const LedgerState& state, const std::string& contract) {
    const auto entry = state.find(instance_key(contract));
    const auto executable = entry ? entry_executable(*entry->xdr) : InstanceExecutable{};
    switch (executable.kind) {
        case InstanceExecutable::Kind::wasm:
            return Executable{.code_hash = executable.code_hash};
        case InstanceExecutable::Kind::asset:
            return Executable{.is_asset = true};
        case InstanceExecutable::Kind::reference:
            return Executable{
                .code_hash =
                    referenced_code(state.find(executable.reference).value_or(LedgerEntry{}))
                        .value_or(Hash{})};
        case InstanceExecutable::Kind::none:
            break;
    }
    return std::nullopt;
}

Bytes find_code(const LedgerState& state, const Hash& code_hash) {
    using namespace std::string_view_literals;
    const auto entry = state.find(code_key(code_hash));
    Bytes code = entry ? entry_code(*entry->xdr) : Bytes{};
    // A native contract leaves no bytes, or in newer SDKs a line of text.
    if (!as_text(code).starts_with("\0asm"sv)) code.clear();
    return code;
}

LedgerEntry instance_running(const LedgerState& state, const std::string& contract,
                             const Hash& code_hash) {
    if (const auto old = state.find(instance_key(contract))) {
        return make_entry(instance_entry(contract, code_hash, *old->xdr), old->live_until);
    }
    const LedgerInfo& info = state.ledger.info;
    return make_entry(instance_entry(contract, code_hash, {}),
                      info.sequence + info.min_persistent_entry_ttl - 1);
}

std::optional<Hash> executable_of(const Bytes& key, const LedgerEntry& entry) {
    if (!entry.xdr || key_kind(key) != KeyKind::persistent_data) return std::nullopt;
    const InstanceExecutable executable = entry_executable(*entry.xdr);
    if (executable.kind != InstanceExecutable::Kind::wasm) return std::nullopt;
    return executable.code_hash;
}

Bytes key_that_names_code(const Ledger& ledger, const Bytes& key) {
    const auto found = ledger.entries.find(key);
    if (found == ledger.entries.end() || !found->second.xdr ||
        key_kind(key) != KeyKind::persistent_data)
        return key;
    const InstanceExecutable executable = entry_executable(*found->second.xdr);
    return executable.kind == InstanceExecutable::Kind::reference ? executable.reference : key;
}

std::optional<Hash> executable_of(const Ledger& ledger, const Bytes& key) {
    const auto found = ledger.entries.find(key_that_names_code(ledger, key));
    if (found == ledger.entries.end()) return std::nullopt;
    return found->first == key ? executable_of(key, found->second) : referenced_code(found->second);
}

void set_referenced_code(LedgerEntry& referenced, const Hash& code_hash) {
    Json entry = decode_xdr("LedgerEntry", *referenced.xdr);
    entry["data"]["contract_data"]["val"] = {{"bytes", to_hex(code_hash)}};
    referenced = make_entry(encode_xdr("LedgerEntry", entry), referenced.live_until);
}

void set_executable(LedgerEntry& instance, const Hash& code_hash) {
    instance = make_entry(with_executable(*instance.xdr, code_hash), instance.live_until);
}

bool is_code_in_use(const Ledger& ledger, std::span<const Bytes> keys, const Bytes& code) {
    const Hash hash = read_key(code).code_hash;
    return std::ranges::any_of(
        keys, [&](const Bytes& key) { return executable_of(ledger, key) == hash; });
}

std::vector<std::string> contracts_in(const Ledger& ledger) {
    std::vector<std::string> contracts;
    for (const auto& [key, entry] : ledger.entries) {
        if (entry.xdr && is_instance_key(key)) contracts.push_back(read_key(key).owner);
    }
    return contracts;
}

std::vector<LedgerEntry> entries_of(const LedgerState& state, const std::string& contract) {
    std::vector<LedgerEntry> entries;
    for (auto& [key, entry] : state.entries(data_key_prefix(contract)))
        entries.push_back(std::move(entry));
    return entries;
}

std::optional<std::string> asset_symbol(const Ledger& ledger, const std::string& contract) {
    const auto found = ledger.entries.find(instance_key(contract));
    if (found == ledger.entries.end() || !found->second.xdr ||
        entry_executable(*found->second.xdr).kind != InstanceExecutable::Kind::asset) {
        return std::nullopt;
    }
    const Value instance = entry_value(*found->second.xdr);
    const Value* metadata = instance.field("METADATA");
    const Value* symbol = metadata ? metadata->field("symbol") : nullptr;
    if (!symbol || symbol->kind != Value::Kind::string || symbol->text.empty()) return std::nullopt;
    return symbol->text == "native" ? "XLM" : symbol->text;
}

}  // namespace costprof::soroban
