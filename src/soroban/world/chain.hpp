#pragma once

// The state that calls run on, and the settings that options give it.

#include <optional>
#include <string>

#include "scenario/plan.hpp"
#include "soroban/run.hpp"
#include "soroban/world/dry_run.hpp"

namespace costprof::soroban {

struct Chain {
    Ledger ledger;
    NetworkConfig config;
    Hash prng_seed{};
    /// Where to ask for what the ledger lacks; may be empty.
    EntrySource source;

    /// From the ledger, else from the source.
    [[nodiscard]] std::optional<LedgerEntry> find(const Bytes& key) const;

    /// Keeps what a call wrote. Nonces are dropped, since every call draws the same ones.
    void apply(const std::vector<LedgerChange>& changes);
};

/// An empty ledger with mainnet's settings, at the default time.
Chain fresh_chain();

/// Takes over `--network-config`, `--max-memory`, `--ledger-*`, `--network-passphrase` and
/// `--prng-seed`, and settles the protocol: `--protocol`, else the ledger's, raised to what the
/// modules need. Returns a notice if the ledger's own protocol cannot be used.
std::optional<std::string> apply_options(Chain& chain, const scenario::Options& options,
                                         uint32_t modules_need = 0);

/// `--max-instructions`, which must fit a transaction, or else the default.
uint64_t instruction_ceiling(const scenario::Options& options);

}  // namespace costprof::soroban
