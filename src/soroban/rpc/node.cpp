#include "soroban/rpc/node.hpp"

#include <ctime>
#include <nlohmann/json.hpp>

#include "support/error.hpp"
#include "support/text.hpp"

namespace costprof::soroban {
namespace {

/// The server's limits are 200 keys and 512 KiB a request.
constexpr size_t max_keys_per_request = 200;
constexpr size_t max_key_bytes_per_request = size_t{256} << 10;
/// Half a lumen, on every public network.
constexpr uint32_t usual_base_reserve = 5'000'000;

size_t next_batch_size(std::span<const Bytes> keys) {
    size_t count = 0;
    for (size_t bytes = 0; count < keys.size() && count < max_keys_per_request &&
                           bytes < max_key_bytes_per_request;) {
        bytes += keys[count++].size();
    }
    return count;
}

/// The server sends the three parts of a `LedgerEntry` apart.
void add_served_entry(std::map<Bytes, LedgerEntry>& entries, const Json& served) {
    Bytes entry = entry_from_parts(
        json_uint32(served.at("lastModifiedLedgerSeq")), reply_xdr(served, "", "LedgerEntryData"),
        has_reply_xdr(served, "ext") ? reply_xdr(served, "ext", "LedgerEntryExt") : Bytes{});
    const Bytes key = entry_key(entry);
    LedgerEntry& added = entries[key] = make_entry(std::move(entry));
    if (key_kind(key) != KeyKind::classic) {
        added.live_until = json_uint32(served.at("liveUntilLedgerSeq"));
    }
}

uint32_t base_reserve_of(const Json& latest) {
    try {
        return read_header(reply_xdr(latest, "header", "LedgerHeader")).base_reserve;
    } catch (const InputError&) {
        return usual_base_reserve;  // an older server
    }
}

}  // namespace

template <typename Read>
auto RpcNode::ask(const std::string& method, const Json& params, const StopToken& stop, Read read) {
    const Json result = m_rpc.call(method, params, stop);
    const auto malformed = [&](std::string_view cause) {
        return InputError("the reply to {} from {} is malformed: {}; try another server", method,
                          m_rpc.name(), cause);
    };
    try {
        return read(result);
    } catch (const Json::exception& error) {
        throw malformed(json_problem(error));
    } catch (const InputError& error) {
        throw malformed(error.what());
    }
}

RpcNode::RpcNode(const scenario::SorobanOptions& options, const StopToken& stop)
    : RpcNode(find_endpoint(options), options.rpc.timeout, stop) {}

RpcNode::RpcNode(const Endpoint& endpoint, double timeout_seconds, const StopToken& stop)
    : m_rpc(endpoint, timeout_seconds) {
    m_passphrase = ask("getNetwork", {}, stop, [](const Json& result) {
        return result.at("passphrase").get<std::string>();
    });
    if (!endpoint.passphrase.empty() && endpoint.passphrase != m_passphrase) {
        throw InputError("{} is on the network '{}', not '{}'; check {}, {} and {}", m_rpc.name(),
                         printable(m_passphrase), endpoint.passphrase, Setting::rpc_url,
                         Setting::network, Setting::network_passphrase);
    }
}

LedgerInfo RpcNode::latest_ledger(const StopToken& stop) {
    return ask("getLatestLedger", {}, stop, [&](const Json& result) {
        return LedgerInfo{
            .protocol = json_uint32(result.at("protocolVersion")),
            .sequence = json_uint32(result.at("sequence")),
            .timestamp = json_uint64(result.value("closeTime", Json(std::time(nullptr)))),
            .network_id = sha256(as_bytes(m_passphrase)),
            .base_reserve = base_reserve_of(result)};
    });
}

std::optional<LedgerHeader> RpcNode::past_ledger(uint32_t sequence, const chain::Session& session) {
    const Json params{{"startLedger", sequence}, {"pagination", {{"limit", 1}}}};
    try {
        return ask("getLedgers", params, session.stop, [&](const Json& result) {
            const LedgerHeader header = read_history_header(
                reply_xdr(result.at("ledgers").at(0), "header", "LedgerHeaderHistoryEntry"));
            if (header.sequence != sequence) throw InputError("it has another ledger");
            return header;
        });
    } catch (const InputError& error) {
        // Many providers keep this method for paying users.
        session.warn(
            fmt::format("the protocol and the random seed of ledger {} are not known, so today's "
                        "protocol is assumed: {}",
                        sequence, error.what()));
        return std::nullopt;
    }
}

NetworkConfig RpcNode::settings(const chain::Session& session) {
    std::vector<Bytes> keys;
    for (const std::string& name : setting_names()) {
        keys.push_back(
            encode_xdr("LedgerKey", {{"config_setting", {{"config_setting_id", name}}}}));
    }
    NetworkConfig config;
    std::vector<std::string> missing = setting_names();
    for (const auto& [key, entry] : entries(keys, session.stop)) {
        const Json data = decode_xdr("LedgerEntry", *entry.xdr)["data"];
        if (data.contains("config_setting")) {
            apply_setting(config, data["config_setting"]);
            std::erase(missing, union_arm(data["config_setting"]));
        }
    }
    std::erase(missing, state_size_setting);
    if (!missing.empty()) {
        session.warn(fmt::format("{} lacks some settings, so mainnet's are used: {}", m_rpc.name(),
                                 join(missing)));
    }
    return config;
}

Submission RpcNode::transaction(const Hash& hash, const StopToken& stop) {
    std::string kept;
    auto submission =
        ask("getTransaction", {{"hash", to_hex(hash)}}, stop, [&](const Json& result) {
            if (result.at("status") != "NOT_FOUND") {
                return std::optional(read_transaction_reply(result));
            }
            kept = fmt::format("ledgers {} to {}", json_uint32(result.at("oldestLedger")),
                               json_uint32(result.at("latestLedger")));
            return std::optional<Submission>();
        });
    if (!submission) {
        throw InputError(
            "transaction {} was not found: {} is on '{}' and keeps {}; check the hash and the "
            "network, or use a server with a longer history",
            to_hex(hash), m_rpc.name(), printable(m_passphrase), kept);
    }
    return *submission;
}

std::map<Bytes, LedgerEntry> RpcNode::entries(std::span<const Bytes> keys, const StopToken& stop) {
    std::map<Bytes, LedgerEntry> found;
    while (!keys.empty()) {
        Json batch = Json::array();
        for (const Bytes& key : keys.first(next_batch_size(keys))) {
            batch.push_back(to_base64(key));
        }
        keys = keys.subspan(batch.size());
        ask("getLedgerEntries", {{"keys", batch}}, stop, [&](const Json& result) {
            // Without this, any object would pass for a reply that says "none of them exists".
            json_uint32(result.at("latestLedger"));
            for (const Json& served : result.value("entries", Json())) {
                add_served_entry(found, served);
            }
        });
    }
    return found;
}

}  // namespace costprof::soroban
