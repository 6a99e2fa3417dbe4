#include "soroban/world/entries.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "soroban/world/show.hpp"
#include "soroban/world/strkey.hpp"

namespace costprof::soroban {
namespace {

/// An instance's key ends with the tags of its `ScVal` and its durability.
constexpr size_t instance_key_tail = 2 * sizeof(uint32_t);

/// The decoded `ScContractInstance`; null if there is none.
Json find_instance(const Chain& chain, const std::string& contract) {
    const auto entry = chain.find(instance_key(contract));
    return entry ? entry_content(*entry).at("val").value("contract_instance", Json()) : Json();
}

/// From protocol 28 an instance may name a hash that another contract keeps.
std::optional<Executable> referenced_executable(const Chain& chain, const Json& reference) {
    const auto entry =
        chain.find(encode_xdr("LedgerKey", {{"contract_data",
                                             {{"contract", reference.at("executable_owner")},
                                              {"key", {{"executable_tag", reference.at("tag")}}},
                                              {"durability", "persistent"}}}}));
    const Json value = entry ? entry_content(*entry).at("val") : Json();
    if (!value.contains("bytes")) {
        return Executable{};
    }
    return Executable{.code_hash = parse_hash(value["bytes"].get<std::string>(), "a code hash")};
}

Json symbol_field(const Json& map, const char* symbol) {
    for (const Json& entry : map) {
        if (entry.at("key") == Json{{"symbol", symbol}}) {
            return entry.at("val");
        }
    }
    return Json::object();
}

}  // namespace

Bytes account_key(const std::string& address) {
    return encode_xdr("LedgerKey", {{"account", {{"account_id", address}}}});
}

LedgerEntry make_entry(const Json& data, std::optional<uint32_t> live_until) {
    const Json entry{{"last_modified_ledger_seq", 0}, {"data", data}, {"ext", "v0"}};
    return {std::make_shared<const Bytes>(encode_xdr("LedgerEntry", entry)), live_until};
}

Json entry_content(const LedgerEntry& entry) {
    return decode_xdr("LedgerEntry", *entry.xdr).at("data").front();
}

LedgerEntry funded_account(const std::string& address) {
    return make_entry({{"account",
                        {{"account_id", address},
                         {"balance", "10000000000000000"},
                         {"seq_num", "0"},
                         {"num_sub_entries", 0},
                         {"inflation_dest", nullptr},
                         {"flags", 0},
                         {"home_domain", ""},
                         {"thresholds", "01000000"},
                         {"signers", Json::array()},
                         {"ext", "v0"}}}});
}

std::optional<LedgerEntry> test_account_entry(
    const Bytes& key, const std::function<bool(const std::string&)>& exists) {
    if (key_kind(key) != KeyKind::classic) {
        return std::nullopt;
    }
    const Json decoded = decode_xdr("LedgerKey", key);
    const std::string owner = decoded.front().value("account_id", "");
    if (!exists(owner)) {
        return std::nullopt;
    }
    if (!decoded.contains("trustline")) {
        return funded_account(owner);
    }
    constexpr uint32_t authorised = 1;
    return make_entry({{"trustline",
                        {{"account_id", owner},
                         {"asset", decoded.front().at("asset")},
                         {"balance", "0"},
                         {"limit", std::to_string(INT64_MAX)},
                         {"flags", authorised},
                         {"ext", "v0"}}}});
}

std::optional<Executable> find_executable(const Chain& chain, const std::string& contract) {
    const Json instance = find_instance(chain, contract);
    if (instance.is_null()) {
        return std::nullopt;
    }
    const Json& executable = instance.at("executable");
    if (executable.contains("external_ref")) {
        return referenced_executable(chain, executable.front());
    }
    if (!executable.contains("wasm")) {
        return Executable{.is_asset = true};
    }
    return Executable{.code_hash =
                          parse_hash(executable["wasm"].get<std::string>(), "a code hash")};
}

Bytes find_code(const Chain& chain, const Hash& code_hash) {
    const auto entry = chain.find(code_key(code_hash));
    if (!entry) {
        return {};
    }
    // A native contract leaves no bytes, or in newer SDKs a line of text.
    constexpr std::string_view wasm_magic = "0061736d";
    const std::string hex = entry_content(*entry).at("code");
    return hex.starts_with(wasm_magic) ? from_hex(hex).value_or(Bytes{}) : Bytes{};
}

LedgerEntry instance_running(const Chain& chain, const std::string& contract,
                             const Hash& code_hash) {
    const Json executable{{"wasm", to_hex(code_hash)}};
    const Json old = find_instance(chain, contract);
    const Json storage = old.is_null() ? Json() : old.at("storage");
    const LedgerInfo& info = chain.ledger.info;
    const auto old_entry = chain.find(instance_key(contract));
    return make_entry(
        {{"contract_data",
          {{"ext", "v0"},
           {"contract", contract},
           {"key", "ledger_key_contract_instance"},
           {"durability", "persistent"},
           {"val", {{"contract_instance", {{"executable", executable}, {"storage", storage}}}}}}}},
        old_entry ? old_entry->live_until : info.sequence + info.min_persistent_entry_ttl - 1);
}

std::vector<std::string> contracts_in(const Ledger& ledger) {
    const Bytes sample = instance_key(contract_address({}));
    std::vector<std::string> contracts;
    for (const auto& [key, entry] : ledger.entries) {
        if (entry.xdr && key.size() == sample.size() && key_kind(key) == KeyKind::persistent_data &&
            std::equal(key.end() - instance_key_tail, key.end(),
                       sample.end() - instance_key_tail)) {
            contracts.push_back(decode_xdr("LedgerKey", key).front().at("contract"));
        }
    }
    return contracts;
}

std::vector<LedgerEntry> entries_of(const Ledger& ledger, const std::string& contract) {
    Bytes prefix = instance_key(contract);
    prefix.resize(prefix.size() - instance_key_tail);
    std::vector<LedgerEntry> entries;
    for (auto at = ledger.entries.lower_bound(prefix);
         at != ledger.entries.end() && as_text(at->first).starts_with(as_text(prefix)); ++at) {
        if (at->second.xdr) {
            entries.push_back(at->second);
        }
    }
    return entries;
}

std::optional<std::string> asset_symbol(const Chain& chain, const std::string& contract) {
    const Json instance = find_instance(chain, contract);
    if (instance.is_null() || instance.at("executable") != "stellar_asset") {
        return std::nullopt;
    }
    const Json metadata = symbol_field(instance.at("storage"), "METADATA").value("map", Json());
    const std::string symbol = xdr_text(symbol_field(metadata, "symbol").value("string", Json("")));
    if (symbol.empty()) {
        return std::nullopt;
    }
    return symbol == "native" ? "XLM" : symbol;
}

}  // namespace costprof::soroban
