#include "soroban/ledger/snapshot.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "soroban/xdr/strkey.hpp"
#include "support/error.hpp"
#include "support/files.hpp"

namespace costprof::soroban {
namespace {

const Json& snapshot_field(const Json& object, const char* name) {
    if (!object.contains(name)) {
        throw InputError("there is no \"{}\"", name);
    }
    return object[name];
}

template <typename Read>
auto snapshot_number(const Json& ledger, const char* name, Read read) {
    const Json& value = snapshot_field(ledger, name);
    try {
        return read(value);
    } catch (const InputError& error) {
        throw InputError("{}: {}", name, error.what());
    }
}

LedgerInfo read_ledger_info(const Json& ledger) {
    const auto number = [&](const char* name) {
        return snapshot_number(ledger, name, json_uint32);
    };
    const Json& network_id = snapshot_field(ledger, "network_id");
    return {
        .protocol = number("protocol_version"),
        .sequence = number("sequence_number"),
        .timestamp = snapshot_number(ledger, "timestamp", json_uint64),
        .network_id =
            parse_hash(network_id.is_string() ? network_id.get<std::string>() : "", "network_id"),
        .base_reserve = number("base_reserve"),
        .min_persistent_entry_ttl = number("min_persistent_entry_ttl"),
        .min_temp_entry_ttl = number("min_temp_entry_ttl"),
        .max_entry_ttl = number("max_entry_ttl"),
    };
}

/// `{entry, live_until}`; up to SDK 23, `[key, [entry, live_until]]`.
void add_snapshot_entry(Ledger& ledger, const Json& item) {
    const bool is_pair =
        item.is_array() && item.size() == 2 && item[1].is_array() && item[1].size() == 2;
    const Json& entry = is_pair ? item[1][0] : snapshot_field(item, "entry");
    const Json& live_until = is_pair ? item[1][1] : snapshot_field(item, "live_until");

    LedgerEntry stored = make_entry(encode_xdr("LedgerEntry", entry));
    const Bytes key = entry_key(*stored.xdr);
    if (key_kind(key) != KeyKind::classic) {
        stored.live_until = live_until.is_null() ? UINT32_MAX : json_uint32(live_until);
    }
    ledger.entries.insert_or_assign(key, std::move(stored));
}

Ledger read_snapshot_ledger(const Json& saved) {
    const Json& entries = snapshot_field(saved, "ledger_entries");
    if (!entries.is_array()) {
        throw InputError("\"ledger_entries\" is not a list");
    }
    Ledger ledger{.info = read_ledger_info(saved)};
    for (size_t i = 0; i < entries.size(); ++i) {
        try {
            add_snapshot_entry(ledger, entries[i]);
        } catch (const InputError& error) {
            throw InputError("ledger entry {}: {}", i + 1, error.what());
        }
    }
    return ledger;
}

void add_recorded_call(std::vector<RecordedCall>& calls, std::string contract, const Json& function,
                       const Json& arguments) {
    RecordedCall call{.contract = std::move(contract), .function = function.get<std::string>()};
    for (const Json& argument : arguments) {
        call.arguments.push_back(encode_xdr("ScVal", argument));
    }
    if (std::ranges::find(calls, call) == calls.end()) {
        calls.push_back(std::move(call));
    }
}

void add_authorised_calls(std::vector<RecordedCall>& calls, const Json& invocation) {
    if (const Json& function = invocation.at("function"); function.contains("contract_fn")) {
        const Json& call = function["contract_fn"];
        add_recorded_call(calls, call.at("contract_address"), call.at("function_name"),
                          call.at("args"));
    }
    for (const Json& inner : invocation.at("sub_invocations")) {
        add_authorised_calls(calls, inner);
    }
}

/// A `fn_call` event has the contract and the function as topics. Its data is nothing, the one
/// argument, or a vector of several.
void add_logged_call(std::vector<RecordedCall>& calls, const Json& event) {
    const Json& topics = event.at("topics");
    if (topics.size() != 3 || topics[0] != Json{{"symbol", "fn_call"}}) {
        return;
    }
    const Hash contract = parse_hash(topics[1].at("bytes").get<std::string>(), "a contract's id");
    const Json& data = event.at("data");
    Json arguments = data == "void" ? Json::array() : Json::array({data});
    if (data.contains("vec")) {
        arguments = data["vec"];
    }
    add_recorded_call(calls, contract_address(contract), topics[2].at("symbol"), arguments);
}

std::vector<RecordedCall> read_recorded_calls(const Json& test) {
    std::vector<RecordedCall> calls;
    for (const Json& logged : test.value("events", Json::array())) {
        add_logged_call(calls, logged.at("event").at("body").at("v0"));
    }
    for (const Json& authorisations : test.value("auth", Json::array())) {
        for (const Json& address_and_invocation : authorisations) {
            add_authorised_calls(calls, address_and_invocation.at(1));
        }
    }
    return calls;
}

Snapshot read_snapshot(const Json& saved) {
    if (!saved.contains("ledger")) {
        return {.ledger = read_snapshot_ledger(saved)};
    }
    Ledger ledger = read_snapshot_ledger(saved["ledger"]);
    try {
        return {.ledger = std::move(ledger), .calls = read_recorded_calls(saved)};
    } catch (const Json::exception&) {
        throw InputError("its \"auth\" or \"events\" are not as the SDK writes them");
    }
}

}  // namespace

Snapshot load_snapshot(const std::filesystem::path& file) {
    const Json saved =
        parse_json(read_text_file(file, "snapshot"), "the snapshot " + file.string());
    try {
        return read_snapshot(saved);
    } catch (const InputError& error) {
        throw InputError(
            "cannot read the snapshot {}: {}; give a file from `stellar snapshot create` or from "
            "a test's test_snapshots folder",
            file.string(), error.what());
    }
}

void fill_missing_lifetimes(LedgerInfo& info, const NetworkConfig& config) {
    const auto fill = [](uint32_t& lifetime, int64_t setting) {
        if (lifetime == 0) {
            lifetime = static_cast<uint32_t>(setting);
        }
    };
    fill(info.min_persistent_entry_ttl, config.min_persistent_ttl);
    fill(info.min_temp_entry_ttl, config.min_temporary_ttl);
    fill(info.max_entry_ttl, config.max_entry_ttl);
}

std::string snapshot_json(const Ledger& ledger) {
    Json entries = Json::array();
    for (const auto& [key, entry] : ledger.entries) {
        entries.push_back({{"entry", decode_xdr("LedgerEntry", *entry.xdr)},
                           {"live_until", entry.live_until ? Json(*entry.live_until) : Json()}});
    }
    const LedgerInfo& info = ledger.info;
    const Json saved = {{"protocol_version", info.protocol},
                        {"sequence_number", info.sequence},
                        {"timestamp", info.timestamp},
                        {"network_id", to_hex(info.network_id)},
                        {"base_reserve", info.base_reserve},
                        {"min_persistent_entry_ttl", info.min_persistent_entry_ttl},
                        {"min_temp_entry_ttl", info.min_temp_entry_ttl},
                        {"max_entry_ttl", info.max_entry_ttl},
                        {"ledger_entries", std::move(entries)}};
    return saved.dump(2) + "\n";
}

}  // namespace costprof::soroban
