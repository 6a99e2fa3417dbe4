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

constexpr const char* budget_error = "Error(Budget, ExceededLimit)";

struct DryRunRequest {
    /// In XDR: an `AccountId` and a `HostFunction`.
    Bytes source_account;
    Bytes host_function;
    /// `SorobanAuthorizationEntry`s to check, rather than record new ones.
    std::optional<std::vector<Bytes>> enforced_auth;
    /// The call is stopped soon after it passes either.
    record::Cost limits;
    Hash prng_seed{};
};

struct DryRun {
    /// The instructions are rough, and there is no fee.
    DeclaredResources resources;
    /// `SorobanAuthorizationEntry`s in XDR. Recorded ones have a nonce and no signature.
    std::vector<Bytes> auth;
    /// "Error(Contract, #3)"; empty if the call succeeded.
    std::string error;

    [[nodiscard]] bool exhausted() const { return error == budget_error; }
};

/// Entries that `missing` gives are added to the ledger; nothing else in it changes.
DryRun dry_run(const DryRunRequest& request, Ledger& ledger, const NetworkConfig& config,
               const EntrySource& missing = {});

}  // namespace costprof::soroban
