#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "record/record.hpp"
#include "soroban/ledger/ledger.hpp"
#include "soroban/xdr/host_error.hpp"

namespace costprof::soroban {

/// The result code that a validator would give.
enum class Verdict : uint8_t {
    success,
    trapped,
    resource_limit_exceeded,
    entry_archived,
    insufficient_refundable_fee,
};

struct Outcome {
    record::Cost totals;
    /// An `ScVal` in XDR, on success.
    std::optional<Bytes> result;
    /// On failure, unless an archived entry kept the host from running.
    std::optional<HostError> error;
    /// `ContractEvent`s in XDR.
    std::vector<Bytes> events;
    /// Only entries whose content or lifetime differs from the case's.
    std::vector<LedgerChange> changes;
    /// `DiagnosticEvent`s in XDR.
    std::vector<Bytes> diagnostics;
    Verdict verdict = Verdict::success;
    /// From `profile_case`: why a validator would refuse the call even if the host ran it,
    /// such as too few declared bytes. The record does not count that as a failure.
    std::optional<record::Failure> rejection;

    /// The key's entry, if the call changed it and it still exists.
    [[nodiscard]] std::optional<LedgerEntry> changed(const Bytes& key) const {
        const auto change = std::ranges::find(changes, key, &LedgerChange::key);
        return change == changes.end() ? std::nullopt : change->entry;
    }

    /// "Error(Contract, #3)", "EntryArchived", or empty on success.
    [[nodiscard]] std::string error_text() const {
        if (verdict == Verdict::entry_archived) return "EntryArchived";
        return error ? error->text() : "";
    }
};

}  // namespace costprof::soroban
