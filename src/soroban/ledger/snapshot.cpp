#include "soroban/ledger/snapshot.hpp"

#include <algorithm>
#include <deque>
#include <nlohmann/json.hpp>

#include "soroban/xdr/bridge.hpp"
#include "soroban/xdr/strkey.hpp"
#include "support/error.hpp"
#include "support/files.hpp"

namespace costprof::soroban {
namespace {

constexpr uint64_t max_snapshot_size = uint64_t{4} << 30;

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

class LedgerFiller final : public formats::EntrySink {
public:
    void take(const formats::SnapshotEntry& entry) noexcept override {
        const auto live_until = entry.has_lifetime ? std::optional(entry.live_until) : std::nullopt;
        m_read.emplace_back(from_rust(entry.key), make_entry(from_rust(entry.xdr), live_until));
    }

    /// Of two with one key, the later counts.
    LedgerEntries entries() && {
        // A large map is filled several times as fast in the order of its keys.
        std::ranges::stable_sort(m_read, {}, [](const auto& read) { return as_text(read.first); });
        LedgerEntries entries;
        for (; !m_read.empty(); m_read.pop_front()) {
            auto& [key, entry] = m_read.front();
            entries.insert_or_assign(entries.end(), std::move(key), std::move(entry));
        }
        return entries;
    }

private:
    std::deque<std::pair<Bytes, LedgerEntry>> m_read;
};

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

Snapshot read_snapshot(const std::filesystem::path& file) {
    LedgerFiller filler;
    const rust::String rest = ask_bridge([&] {
        return formats::stream_snapshot(to_rust(as_bytes(file.native())), max_snapshot_size,
                                        filler);
    });
    const Json saved = parse_json({rest.data(), rest.size()}, "it");
    const bool is_of_test = saved.contains("ledger");
    const Json& ledger = is_of_test ? saved["ledger"] : saved;
    snapshot_field(ledger, "ledger_entries");
    Snapshot snapshot{.ledger = {read_ledger_info(ledger), std::move(filler).entries()}};
    try {
        if (is_of_test) snapshot.calls = read_recorded_calls(saved);
    } catch (const Json::exception&) {
        throw InputError("its \"auth\" or \"events\" are not as the SDK writes them");
    }
    return snapshot;
}

/// As it stands in the list of entries, two levels deep.
std::string listed_entry_json(const LedgerEntry& entry) {
    const Json item = {{"entry", decode_xdr("LedgerEntry", *entry.xdr)},
                       {"live_until", entry.live_until ? Json(*entry.live_until) : Json()}};
    std::string text = "\n    ";
    for (const char letter : item.dump(2)) {
        text += letter;
        if (letter == '\n') text += "    ";
    }
    return text;
}

}  // namespace

Snapshot load_snapshot(const std::filesystem::path& file) {
    check_readable(file, "snapshot");
    try {
        std::error_code unknown;
        if (const uintmax_t size = file_size(file, unknown); !unknown && size >= max_snapshot_size)
            throw InputError("it has {} GiB or more, which is the limit", max_snapshot_size >> 30);
        return read_snapshot(file);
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
    const LedgerInfo& info = ledger.info;
    const Json saved = {{"protocol_version", info.protocol},
                        {"sequence_number", info.sequence},
                        {"timestamp", info.timestamp},
                        {"network_id", to_hex(info.network_id)},
                        {"base_reserve", info.base_reserve},
                        {"min_persistent_entry_ttl", info.min_persistent_entry_ttl},
                        {"min_temp_entry_ttl", info.min_temp_entry_ttl},
                        {"max_entry_ttl", info.max_entry_ttl},
                        {"ledger_entries", Json::array()}};
    // A document with all the entries in it would take many times the memory of its text.
    const std::string frame = saved.dump(2);
    const size_t list_end = frame.find(']');
    std::string text = frame.substr(0, list_end);
    for (const auto& [key, entry] : ledger.entries) {
        if (text.size() > list_end) text += ',';
        text += listed_entry_json(entry);
    }
    if (text.size() > list_end) text += "\n  ";
    text.append(frame, list_end) += '\n';
    return text;
}

}  // namespace costprof::soroban
