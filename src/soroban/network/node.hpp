#pragma once

// What we ask of a Stellar RPC server. Nothing here sends or simulates a transaction.

#include <map>
#include <optional>
#include <span>

#include "record/sink.hpp"
#include "scenario/plan.hpp"
#include "soroban/case.hpp"
#include "soroban/network/rpc.hpp"
#include "soroban/network/submission.hpp"

namespace costprof::soroban {

struct PastLedger {
    uint32_t protocol = 0;
    uint32_t base_reserve = 0;
    Hash transaction_set_hash{};
};

class RpcNode {
public:
    /// Asks which network the server is on, and throws if that is not the one that was named.
    explicit RpcNode(const scenario::SorobanOptions& options);

    [[nodiscard]] const std::string& passphrase() const { return m_passphrase; }

    /// Without lifetimes, which are among the settings.
    LedgerInfo latest_ledger();
    /// Nothing if the server does not say.
    std::optional<PastLedger> past_ledger(uint32_t sequence);
    NetworkConfig settings(const record::Sink& sink);
    Submission transaction(const Hash& hash);

    /// The latest state of those keys that have any. An archived entry has a `live_until` of 0.
    std::map<Bytes, LedgerEntry> entries(std::span<const Bytes> keys);

private:
    RpcNode(const Endpoint& endpoint, double timeout_seconds);

    /// Calls a method and reads its result; a result of another shape is the server's fault.
    template <typename Read>
    auto ask(const std::string& method, const Json& params, Read read);

    RpcClient m_rpc;
    std::string m_passphrase;
};

}  // namespace costprof::soroban
