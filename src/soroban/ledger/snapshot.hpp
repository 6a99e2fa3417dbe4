#pragma once

// Saved ledger state: what `stellar snapshot create` writes, and what the SDK's tests leave behind.

#include <filesystem>
#include <string>
#include <vector>

#include "soroban/ledger/case.hpp"

namespace costprof::soroban {

/// A call that a test authorised, or (up to SDK 21) made.
struct RecordedCall {
    /// A strkey.
    std::string contract;
    std::string function;
    /// `ScVal`s in XDR.
    std::vector<Bytes> arguments;

    bool operator==(const RecordedCall&) const = default;
};

struct Snapshot {
    /// As written: the protocol may be an old one, and old files have zeros for the time and the
    /// lifetimes. A test's native contract has a code entry with no module in it.
    Ledger ledger;
    /// In the file's order, without repeats.
    std::vector<RecordedCall> calls;
};

Snapshot load_snapshot(const std::filesystem::path& file);

/// Takes the lifetimes that are zero from the network's settings.
void fill_missing_lifetimes(LedgerInfo& info, const NetworkConfig& config);

/// The SDK's ledger snapshot, with entries as `{entry, live_until}`.
std::string snapshot_json(const Ledger& ledger);

}  // namespace costprof::soroban
