#pragma once

// Runs a case through its protocol's host, by the entry point that validators use.

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "record/sink.hpp"
#include "soroban/case.hpp"

namespace costprof::soroban {

constexpr uint32_t oldest_protocol = 27;
constexpr uint32_t newest_protocol = 30;
constexpr uint32_t default_protocol = 29;
constexpr uint64_t default_max_instructions = 100'000'000;

struct LedgerChange {
    Bytes key;
    /// The entry as it now is, whether it was written or only extended; nothing if removed.
    std::optional<LedgerEntry> entry;
};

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
    /// "Error(Contract, #3)", on failure.
    std::string error;
    /// `ContractEvent`s in XDR.
    std::vector<Bytes> events;
    /// Only entries whose content or lifetime differs from the case's.
    std::vector<LedgerChange> changes;
    /// `DiagnosticEvent`s in XDR.
    std::vector<Bytes> diagnostics;
    Verdict verdict = Verdict::success;
    /// From `profile_case`: why a validator would refuse the call whatever the host made of it,
    /// such as too few declared bytes. The record does not count that as a failure.
    std::optional<record::Failure> rejection;
};

/// What the user calls things. Whatever has no name here is shown by a short form of its address.
struct Names {
    /// By strkey: contracts and accounts.
    std::map<std::string, std::string> addresses;
    /// By the hash of the code as uploaded: the local module that it was made from.
    std::map<Hash, record::Code> modules;
};

/// Runs without counting, as for a call that sets the scene.
Outcome run_case(const Case& run);

/// Runs and counts. The record is whole: tree, failure, result, events, resources and fee.
/// `find_cost` is left to the caller, who knows how the footprint was found.
Outcome profile_case(const Case& run, const Names& names, bool trace, const record::Sink& sink,
                     record::Record& record);

}  // namespace costprof::soroban
