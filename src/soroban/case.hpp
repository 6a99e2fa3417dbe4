#pragma once

// A case is the one unit of work: a transaction, the entries it may touch, the network's settings.

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "soroban/network_config.hpp"
#include "soroban/transaction.hpp"
#include "soroban/xdr.hpp"
#include "support/bytes.hpp"

namespace costprof::soroban {

struct LedgerEntry {
    /// A `LedgerEntry` in XDR; shared, since code is large and cases are many.
    std::shared_ptr<const Bytes> xdr;
    /// For contract data and code.
    std::optional<uint32_t> live_until;
};

/// The sequence number of the ledger that last wrote it.
uint32_t last_modified(const LedgerEntry& entry);

/// Whether it has expired by that ledger, and can be restored.
bool is_archived(const Bytes& key, const LedgerEntry& entry, uint32_t sequence);

struct LedgerInfo {
    uint32_t protocol = 0;
    uint32_t sequence = 0;
    uint64_t timestamp = 0;
    Hash network_id{};
    uint32_t base_reserve = 0;
    uint32_t min_persistent_entry_ttl = 0;
    uint32_t min_temp_entry_ttl = 0;
    uint32_t max_entry_ttl = 0;
};

struct Ledger {
    LedgerInfo info;
    /// By `LedgerKey` in XDR.
    std::map<Bytes, LedgerEntry> entries;
};

struct Case {
    /// A `TransactionEnvelope` in XDR. Its declared instructions are the CPU limit.
    Bytes transaction;
    Ledger ledger;
    /// Its memory limit is the run's.
    NetworkConfig config;
    Hash prng_seed{};
};

/// The entries of a footprint, as a validator hands them to the host.
struct FootprintState {
    /// One for each key, read-only keys first. An expired temporary entry is absent, and a
    /// restored one has its new lifetime.
    std::vector<std::optional<LedgerEntry>> entries;
    /// Indices into the read-write keys of the entries that are in fact restored. Such code is
    /// not in the validator's module cache.
    std::vector<uint32_t> restored;
    /// Keys of archived entries that are not restored. If there is one, the host never runs.
    std::vector<Bytes> archived;
};

FootprintState footprint_state(const Ledger& ledger, const DeclaredResources& resources);

/// `transaction.xdr`, `snapshot.json`, `network-config.json`, and `prng-seed` unless it is zero.
void save_case(const Case& saved, const std::filesystem::path& folder);
Case load_case(const std::filesystem::path& folder);

}  // namespace costprof::soroban
