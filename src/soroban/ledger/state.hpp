#pragma once

// The state that calls run on, and the settings that options give it.

#include <functional>
#include <optional>
#include <string>

#include "chain/session.hpp"
#include "scenario/plan.hpp"
#include "soroban/ledger/case.hpp"
#include "soroban/xdr/protocols.hpp"

namespace costprof::soroban {

/// Gives the entry of a `LedgerKey` that a ledger lacks. It must be thread-safe, and own what it
/// reads, since a prepared call keeps it.
using EntrySource =
    std::function<std::optional<LedgerEntry>(const Bytes& key, const chain::Session& session)>;

/// The part of a source that must ask a server, which can give many entries at once. Thread-safe.
class RemoteEntries {
public:
    virtual ~RemoteEntries() = default;
    [[nodiscard]] virtual bool is_fetched(const Bytes& key) = 0;
    virtual void fetch(std::span<const Bytes> keys, const chain::Session& session) = 0;
};

struct LedgerState {
    Ledger ledger;
    NetworkConfig config;
    Hash prng_seed{};
    /// The memory that a run may use, if not the network's limit.
    std::optional<uint64_t> max_memory;
    /// May be empty.
    EntrySource source;
    /// Look-ups and runs on this state stop and report through it.
    chain::Session session;
    /// Null unless the source is a network.
    std::shared_ptr<RemoteEntries> remote;
    /// Null, or a snapshot's entries other than instances and code. They may be millions, so copies
    /// of the state share them. An entry of `ledger` hides the one here.
    std::shared_ptr<const LedgerEntries> saved;

    [[nodiscard]] uint64_t memory_ceiling() const {
        return max_memory.value_or(config.tx_memory_limit);
    }

    /// From the ledger, else from the saved entries, else from the source.
    [[nodiscard]] std::optional<LedgerEntry> find(const Bytes& key) const {
        return find(key, session);
    }
    [[nodiscard]] std::optional<LedgerEntry> find(const Bytes& key,
                                                  const chain::Session& caller) const;

    /// The entries of the ledger and the saved ones, whose keys start so.
    [[nodiscard]] LedgerEntries entries(ByteView key_prefix = {}) const;

    /// Replaces the ledger.
    void start_from(Ledger snapshot);
    /// Keeps what a call wrote. Nonces are dropped, since every call draws the same ones.
    void apply(const std::vector<LedgerChange>& changes);
};

/// An empty ledger with mainnet's settings, at the default time.
LedgerState fresh_state();

/// Applies the options for the network's settings, the memory ceiling, the ledger and the seed.
/// The protocol is the one asked for, else the ledger's, raised to what the modules need. Returns a
/// notice if the ledger's own protocol cannot be used.
std::optional<std::string> apply_options(LedgerState& state, const scenario::Options& options,
                                         uint32_t modules_need = 0);

/// `max_instructions`, which must fit a transaction, or else the default.
uint64_t instruction_ceiling(const scenario::Options& options);

}  // namespace costprof::soroban
