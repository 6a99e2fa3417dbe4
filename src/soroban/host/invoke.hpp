#pragma once

// Hands a case to its protocol's host.

#include <vector>

#include "bridge/hosts.hpp"
#include "soroban/host/host_scope.hpp"
#include "soroban/host/outcome.hpp"
#include "soroban/ledger/case.hpp"
#include "soroban/xdr/keys.hpp"
#include "support/stop.hpp"

namespace costprof::soroban::host {

/// A case with its transaction taken apart.
struct ParsedCase {
    explicit ParsedCase(const Case& whole);

    [[nodiscard]] record::Cost limits() const;
    [[nodiscard]] bool is_writable(size_t slot) const {
        return slot >= transaction.resources.read_only.size();
    }
    [[nodiscard]] bool is_restored(size_t slot) const;
    /// Live contract data and code are in memory.
    [[nodiscard]] bool is_on_disk(size_t slot) const {
        return key_parts[slot].kind == KeyKind::classic || is_restored(slot);
    }

    const Case& run;
    Transaction transaction;
    /// Read-only keys first.
    std::vector<Bytes> keys;
    std::vector<KeyParts> key_parts;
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
    int64_t rent_per_kb = 0;
    /// By key, for the entries that pay any. A key that is in the footprint twice may pay twice.
    std::multimap<Bytes, hosts::Rent> rents;
};

/// `observer` follows the host. A case with an archived entry fails without reaching the host.
Invoked invoke(const ParsedCase& parsed, const StopToken& stop,
               const hosts::Observer* observer = nullptr, EngineHooks hooks = {});

}  // namespace costprof::soroban::host
