#pragma once

// Finds what a transaction must declare: its footprint and its authorisations. Unlike a network's
// simulation it finds them for a call that fails too, so that the real run fails in the same way.

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "record/facts.hpp"
#include "soroban/case.hpp"

namespace costprof::soroban {

/// Gives the entry of a `LedgerKey` that the ledger lacks. What it throws reaches the caller.
using EntrySource = std::function<std::optional<LedgerEntry>(const Bytes& key)>;

struct DryRunRequest {
    /// An `InvokeHostFunctionOp` in XDR.
    Bytes operation;
    /// A G address.
    std::string source;
    /// Whether to check the operation's own authorisations, rather than record new ones.
    bool enforce_auth = false;
    /// The call is stopped soon after it passes either.
    record::Cost limits;
    Hash prng_seed{};
};

struct DryRun {
    /// `SorobanTransactionData` in XDR: the footprint, the bytes read and written, the entries to
    /// restore, and roughly the instructions. It has no fee.
    Bytes transaction_data;
    /// `SorobanAuthorizationEntry`s in XDR. Recorded ones have a nonce and no signature.
    std::vector<Bytes> auth;
    /// "Error(Contract, #3)"; empty if the call succeeded.
    std::string error;
};

/// Entries that `missing` gives are added to the ledger; nothing else in it changes.
DryRun dry_run(const DryRunRequest& request, Ledger& ledger, const NetworkConfig& config,
               const EntrySource& missing = {});

}  // namespace costprof::soroban
