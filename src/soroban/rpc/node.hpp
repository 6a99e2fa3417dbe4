#pragma once

// What we ask of a Stellar RPC server. Nothing here sends or simulates a transaction.

#include <map>
#include <optional>
#include <span>

#include "chain/session.hpp"
#include "scenario/plan.hpp"
#include "soroban/ledger/case.hpp"
#include "soroban/rpc/rpc.hpp"
#include "soroban/rpc/submission.hpp"

namespace costprof::soroban {

/// Not thread-safe.
class RpcNode {
public:
    /// Asks which network the server is on, and throws if that is not the one that was named.
    RpcNode(const scenario::SorobanOptions& options, const StopToken& stop);

    [[nodiscard]] const std::string& passphrase() const { return m_passphrase; }

    /// Without lifetimes, which are among the settings.
    LedgerInfo latest_ledger(const StopToken& stop);
    /// Nothing if the server does not say.
    std::optional<LedgerHeader> past_ledger(uint32_t sequence, const chain::Session& session);
    NetworkConfig settings(const chain::Session& session);
    Submission transaction(const Hash& hash, const StopToken& stop);

    /// The latest state of those keys that have any. An archived entry has a `live_until` of 0.
    std::map<Bytes, LedgerEntry> entries(std::span<const Bytes> keys, const StopToken& stop);

private:
    RpcNode(const Endpoint& endpoint, double timeout_seconds, const StopToken& stop);

    /// Calls a method and reads its result; a result of another shape is the server's fault.
    template <typename Read>
    auto ask(const std::string& method, const Json& params, const StopToken& stop, Read read);

    RpcClient m_rpc;
    std::string m_passphrase;
};

}  // namespace costprof::soroban
