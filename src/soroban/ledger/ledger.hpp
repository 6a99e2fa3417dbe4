#pragma once

// A ledger's entries, and how a validator hands them to the host.

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "soroban/xdr/entries.hpp"
#include "soroban/xdr/keys.hpp"
#include "soroban/xdr/transaction.hpp"

namespace costprof::soroban {

struct LedgerEntry {
    /// A `LedgerEntry` in XDR; shared, since code is large and cases are many.
    std::shared_ptr<const Bytes> xdr;
    /// For contract data and code.
    std::optional<uint32_t> live_until;
};

inline LedgerEntry make_entry(Bytes xdr, std::optional<uint32_t> live_until = std::nullopt) {
    return {std::make_shared<const Bytes>(std::move(xdr)), live_until};
}

struct LedgerChange {
    Bytes key;
    /// The entry as it now is, whether it was written or only extended; nothing if removed.
    std::optional<LedgerEntry> entry;
};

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

/// By `LedgerKey` in XDR.
using LedgerEntries = std::map<Bytes, LedgerEntry>;

struct Ledger {
    LedgerInfo info;
    LedgerEntries entries;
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

}  // namespace costprof::soroban
