#pragma once

// Hands a case to its protocol's host.

#include <vector>

#include "bridge/hosts/hosts.hpp"
#include "soroban/run.hpp"

namespace costprof::soroban::host {

/// A case with its transaction taken apart.
struct Prepared {
    explicit Prepared(const Case& whole);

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
    std::vector<hosts::Diagnostic::Kind> diagnostic_kinds;
    std::vector<size_t> marks;
    /// Of every read-write entry that exists after a success, changed or not.
    std::vector<size_t> written_sizes;
    int64_t rent_fee = 0;
};

/// `observer` may be null. A case with an archived entry fails without reaching the host.
Invoked invoke(const Prepared& prepared, const hosts::Observer* observer);

}  // namespace costprof::soroban::host
