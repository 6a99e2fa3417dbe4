#pragma once

// What the network recorded of a transaction.

#include <map>
#include <optional>
#include <string>

#include "record/facts.hpp"
#include "soroban/ledger/ledger.hpp"
#include "soroban/xdr/history.hpp"

namespace costprof::soroban {

/// Where a failure began.
struct FirstError {
    std::string contract;
    HostError error;

    bool operator==(const FirstError&) const = default;
};

struct Receipt {
    uint32_t ledger = 0;
    uint64_t close_time = 0;
    /// Its place in the ledger, from 1; 0 if unknown.
    uint32_t application_order = 0;

    ResultCode result;
    /// The value that a successful call returned, as text.
    std::string returned;

    /// The next five need a node that keeps diagnostic events.
    bool has_diagnostics = false;
    std::optional<HostError> error;
    std::optional<FirstError> first_error;
    /// The validator's own words for a limit that was passed.
    std::string message;
    /// From `recorded_failure`.
    std::vector<std::string> failure;
    /// Nothing, too, if the validator refused the transaction without starting the host.
    std::optional<record::Cost> metrics;

    // These come from its metadata.
    /// Entries as they were just before it ran, by key; null for one that did not exist.
    std::map<Bytes, std::shared_ptr<const Bytes>> entries_before;
    /// Their lifetimes, by the hash of the key; 0 for an entry that it restored.
    std::map<Hash, uint32_t> lifetimes_before;
    /// Metadata of this form was last written under protocol 22.
    bool has_old_metadata = false;

    [[nodiscard]] bool succeeded() const { return result.name == "success"; }
};

/// Needs `receipt.result`.
void add_metadata(Receipt& receipt, const Metadata& metadata);
/// `events` are `DiagnosticEvent`s in XDR.
void add_diagnostics(Receipt& receipt, const std::vector<Bytes>& events);

}  // namespace costprof::soroban
