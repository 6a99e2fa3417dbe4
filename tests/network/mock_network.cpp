#include "mock_network.hpp"

#include <algorithm>

#include "soroban/xdr/protocols.hpp"

namespace costprof::testing {
namespace {

using namespace soroban;

constexpr size_t server_max_keys = 200;
constexpr size_t server_max_request_bytes = size_t{512} << 10;

std::string base64_of(std::string_view type, const Json& value) {
    return to_base64(encode_xdr(type, value));
}

Json ttl_entry(const Bytes& key, uint32_t live_until) {
    return {{"last_modified_ledger_seq", 0},
            {"data",
             {{"ttl", {{"key_hash", to_hex(sha256(key))}, {"live_until_ledger_seq", live_until}}}}},
            {"ext", "v0"}};
}

Json node_diagnostic(const char* kind, const Json& topic, const Json& data) {
    const Json topics = Json::array({{{"symbol", kind}}, topic});
    return {{"in_successful_contract_call", false},
            {"event",
             {{"ext", "v0"},
              {"contract_id", nullptr},
              {"type", "diagnostic"},
              {"body", {{"v0", {{"topics", topics}, {"data", data}}}}}}}};
}

Json node_diagnostics(const ReferenceOutcome& outcome, const Json& error) {
    Json events = {
        node_diagnostic("core_metrics", {{"symbol", "cpu_insn"}}, {{"u64", outcome.totals.cpu}}),
        node_diagnostic("core_metrics", {{"symbol", "mem_byte"}},
                        {{"u64", outcome.totals.memory}})};
    if (!error.is_null()) {
        events.push_back(node_diagnostic("host_fn_failed", {{"error", error}}, "void"));
    }
    return events;
}

Json operation_code(const ReferenceOutcome& outcome) {
    if (outcome.printed_error == "EntryArchived") {
        return "entry_archived";
    }
    if (!outcome.result) {
        return outcome.printed_error.starts_with("Error(Budget") ? "resource_limit_exceeded"
                                                                 : "trapped";
    }
    Json success = {{"return_value", decode_xdr("ScVal", *outcome.result)},
                    {"events", Json::array()}};
    for (const Bytes& event : outcome.events) {
        success["events"].push_back(decode_xdr("ContractEvent", event));
    }
    return {{"success", to_hex(sha256(encode_xdr("InvokeHostFunctionSuccessPreImage", success)))}};
}

Json transaction_result(const ReferenceOutcome& outcome, bool is_fee_bump) {
    const Json operation = {{"op_inner", {{"invoke_host_function", operation_code(outcome)}}}};
    Json result = {
        {"fee_charged", 100},
        {"result", {{outcome.result ? "tx_success" : "tx_failed", Json::array({operation})}}},
        {"ext", "v0"}};
    if (is_fee_bump) {
        result["result"] = {
            {outcome.result ? "tx_fee_bump_inner_success" : "tx_fee_bump_inner_failed",
             {{"transaction_hash", to_hex(Hash{})}, {"result", result}}}};
    }
    return result;
}

Json transaction_meta(const ReferenceOutcome& outcome, const Json& changes,
                      const Json& diagnostics) {
    Json meta = {{"ext", "v0"},
                 {"tx_changes_before", Json::array()},
                 {"operations", Json::array()},
                 {"tx_changes_after", Json::array()},
                 {"soroban_meta", nullptr},
                 {"events", Json::array()},
                 {"diagnostic_events", diagnostics}};
    if (outcome.result) {
        meta["operations"].push_back(
            {{"ext", "v0"}, {"changes", changes}, {"events", Json::array()}});
        meta["soroban_meta"] = {{"ext", "v0"},
                                {"return_value", decode_xdr("ScVal", *outcome.result)}};
    }
    return {{"v4", meta}};
}

}  // namespace

MockNetwork::MockNetwork(const Case& start)
    : ledger(start.ledger),
      config(start.config),
      m_server([this](const HttpRequest& request) { return handle(request); }) {}

std::string MockNetwork::submit(const Bytes& envelope, const Json& error) {
    LedgerInfo& info = ledger.info;
    info.sequence += 1;
    info.timestamp += 5;
    m_headers[info.sequence] = header();
    // It is the third of its ledger.
    Bytes seed = to_bytes(Hash{7});
    append_xdr(seed, uint64_t{2});
    last_outcome = run_reference(Case{envelope, ledger, config, sha256(seed)});

    const bool is_fee_bump = decode_xdr("TransactionEnvelope", envelope).contains("tx_fee_bump");
    const Json diagnostics =
        keeps_diagnostics ? node_diagnostics(last_outcome, error) : Json::array();
    const Json meta = transaction_meta(last_outcome, apply_changes(), diagnostics);
    std::string hash = to_hex(transaction_hash(envelope, info.network_id));
    transactions[hash] = {{"status", last_outcome.result ? "SUCCESS" : "FAILED"},
                          {"ledger", info.sequence},
                          {"createdAt", std::to_string(info.timestamp)},
                          {"applicationOrder", 3},
                          {"feeBump", is_fee_bump},
                          {"envelopeXdr", to_base64(envelope)},
                          {"resultXdr", base64_of("TransactionResult",
                                                  transaction_result(last_outcome, is_fee_bump))},
                          {"resultMetaXdr", base64_of("TransactionMeta", meta)}};
    info.sequence += 10;
    info.timestamp += 50;
    return hash;
}

Json MockNetwork::apply_changes() {
    Json changes = Json::array();
    const auto add = [&](const char* kind, const Bytes& key, const LedgerEntry& entry) {
        changes.push_back({{kind, decode_xdr("LedgerEntry", *entry.xdr)}});
        if (entry.live_until) {
            changes.push_back({{kind, ttl_entry(key, *entry.live_until)}});
        }
    };
    for (const auto& [key, entry] : last_outcome.changes) {
        const auto old = ledger.entries.extract(key);
        if (old) {
            add(is_archived(key, old.mapped(), ledger.info.sequence) ? "restored" : "state", key,
                old.mapped());
        }
        if (entry) {
            ledger.entries[key] = *entry;
            edit(key, "/last_modified_ledger_seq", ledger.info.sequence);
            add(old ? "updated" : "created", key, ledger.entries[key]);
        } else {
            changes.push_back({{"removed", decode_xdr("LedgerKey", key)}});
        }
    }
    return changes;
}

void MockNetwork::edit(const Bytes& key, const char* pointer, const Json& value) {
    LedgerEntry& stored = ledger.entries.at(key);
    Json entry = decode_xdr("LedgerEntry", *stored.xdr);
    entry["last_modified_ledger_seq"] = ledger.info.sequence;
    entry[Json::json_pointer(pointer)] = value;
    stored.xdr = std::make_shared<const Bytes>(encode_xdr("LedgerEntry", entry));
}

Json MockNetwork::header() const {
    constexpr size_t empty_header_bytes = 324;
    Json made = decode_xdr("LedgerHeader", Bytes(empty_header_bytes));
    made["ledger_version"] = ledger.info.protocol;
    made["ledger_seq"] = ledger.info.sequence;
    made["base_reserve"] = ledger.info.base_reserve;
    made["scp_value"]["tx_set_hash"] = to_hex(Hash{7});
    return made;
}

Json MockNetwork::ledger_entries(const Json& keys) const {
    if (keys.empty() || keys.size() > server_max_keys) {
        throw std::runtime_error("key count is out of range");
    }
    const Json settings = Json::parse(network_config_json(config, ledger.info.protocol));
    Json entries = Json::array();
    for (const Json& text : keys) {
        const Bytes key = from_base64(text.get<std::string>()).value();
        const auto serve = [&](const Json& data, uint32_t modified) {
            entries.push_back({{"key", text},
                               {"xdr", base64_of("LedgerEntryData", data)},
                               {"lastModifiedLedgerSeq", modified}});
        };
        const Json decoded = decode_xdr("LedgerKey", key);
        for (const Json& setting : settings["updated_entry"]) {
            if (decoded.front().value("config_setting_id", "") == union_arm(setting)) {
                serve({{"config_setting", setting}}, 1);
            }
        }
        if (const auto found = ledger.entries.find(key); found != ledger.entries.end()) {
            const LedgerEntry& entry = found->second;
            serve(decode_xdr("LedgerEntry", *entry.xdr)["data"], entry_last_modified(*entry.xdr));
            if (entry.live_until) {
                entries.back()["liveUntilLedgerSeq"] =
                    *entry.live_until < ledger.info.sequence ? 0 : *entry.live_until;
            }
        }
    }
    return {{"entries", entries}, {"latestLedger", ledger.info.sequence}};
}

Json MockNetwork::result_of(const std::string& method, const Json& params) const {
    const LedgerInfo& info = ledger.info;
    if (method == "getNetwork") {
        return {{"passphrase", default_network_passphrase}, {"protocolVersion", info.protocol}};
    }
    if (method == "getLatestLedger") {
        return {{"id", to_hex(Hash{})},
                {"protocolVersion", info.protocol},
                {"sequence", info.sequence},
                {"closeTime", std::to_string(info.timestamp)},
                {"headerXdr", base64_of("LedgerHeader", header())}};
    }
    if (method == "getLedgerEntries") {
        return ledger_entries(params.at("keys"));
    }
    if (method == "getTransaction") {
        const auto found = transactions.find(params.at("hash"));
        Json result = found == transactions.end() ? Json{{"status", "NOT_FOUND"}} : found->second;
        result.update({{"latestLedger", info.sequence}, {"oldestLedger", 17}});
        return result;
    }
    if (method == "getLedgers" && serves_ledgers) {
        const Json entry = {{"hash", to_hex(Hash{})},
                            {"header", m_headers.at(params.at("startLedger"))},
                            {"ext", "v0"}};
        return {{"ledgers",
                 Json::array({{{"headerXdr", base64_of("LedgerHeaderHistoryEntry", entry)}}})}};
    }
    throw std::runtime_error("method not found");
}

HttpAnswer MockNetwork::handle(const HttpRequest& request) {
    const std::lock_guard lock(m_mutex);
    m_requests.push_back(request);
    if (request.body.size() > server_max_request_bytes) {
        return {.status = 413};
    }
    const Json call = Json::parse(request.body);
    if (auto& queued = faults[call["method"]]; !queued.empty()) {
        HttpAnswer fault = queued.front();
        queued.pop_front();
        return fault;
    }
    Json reply = {{"jsonrpc", "2.0"}, {"id", call["id"]}};
    try {
        reply["result"] = result_of(call["method"], call.value("params", Json()));
    } catch (const std::exception& error) {
        reply["error"] = {{"code", -32602}, {"message", error.what()}};
    }
    return {.body = reply.dump()};
}

size_t MockNetwork::count(const std::string& method) const {
    return std::ranges::count_if(requests(), [&](const HttpRequest& request) {
        return Json::parse(request.body)["method"] == method;
    });
}

std::vector<HttpRequest> MockNetwork::requests() const {
    const std::lock_guard lock(m_mutex);
    return m_requests;
}

}  // namespace costprof::testing
