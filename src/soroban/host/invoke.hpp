#pragma once

// Hands a case to its protocol's host.

#include <vector>

#include "bridge/hosts.hpp"
#include "soroban/host/outcome.hpp"
#include "soroban/ledger/case.hpp"
#include "support/stop.hpp"

namespace costprof::soroban::host {

/// A case with its transaction taken apart.
struct ParsedCase {
    explicit ParsedCase(const Case& whole);

    [[nodiscard]] record::Cost limits() const;

    const Case& run;
    Transaction transaction;
    /// Read-only keys first.
    std::vector<Bytes> keys;
    FootprintState state;
};

struct Invoked {
    Outcome outcome;
    /// One for each of the outcome's diagnostics.
    std::vector<hosts::DiagnosticKind> diagnostic_kinds;
    std::vector<size_t> marks;
    /// Of every read-write entry that exists after a success, changed or not.
    std::vector<size_t> written_sizes;
    int64_t rent_fee = 0;
};

class Watcher;

/// `observer` follows the host, and `watcher` the engine. A case with an archived entry fails
/// without reaching the host.
Invoked invoke(const ParsedCase& parsed, const StopToken& stop,
               const hosts::Observer* observer = nullptr, Watcher* watcher = nullptr);

}  // namespace costprof::soroban::host
