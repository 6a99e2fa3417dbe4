#pragma once

// Supplies the entries that a plan's state lacks: from a network, or by making them up.

#include <set>

#include "soroban/ledger/case.hpp"
#include "soroban/ledger/state.hpp"
#include "soroban/spec/name_table.hpp"

namespace costprof::soroban {

/// Copies of one are independent, but for the network's cache.
struct MissingEntries {
    /// Empty unless a network is named.
    EntrySource network;
    bool has_snapshot = false;
    bool is_strict = false;

    struct Found {
        std::optional<LedgerEntry> entry;
        bool is_made_up = false;
    };

    /// Test accounts and their trustlines are made when a call first looks for them.
    [[nodiscard]] Found find(const Bytes& key, const NameTable& names,
                             const chain::Session& session) const;
};

/// Phrases for those of the `made_up` keys that the case has.
std::vector<std::string> describe_made_up(const Case& run, const std::set<Bytes>& made_up,
                                          const NameTable& names);

}  // namespace costprof::soroban
