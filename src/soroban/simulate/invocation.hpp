#pragma once

// Makes a case of a host function: simulates it, signs for it, and collects the entries it touches.

#include <optional>
#include <string>
#include <vector>

#include "soroban/host/outcome.hpp"
#include "soroban/ledger/state.hpp"
#include "soroban/simulate/simulation.hpp"
#include "soroban/spec/name_table.hpp"

namespace costprof::soroban {

struct Invocation {
    /// In XDR: an `AccountId` and a `HostFunction`.
    Bytes source_account;
    Bytes host_function;
    record::Cost limits;
    /// Signed entries to use as they are; else they are found and signed.
    std::optional<std::vector<Bytes>> auth;
    /// Whether to find new ones if `auth` makes the call fail.
    bool may_replace_auth = false;
    Signing signing;
};

struct SimulatedCase {
    Case made;
    /// Where a signature was stood in for.
    std::vector<std::string> notes;
    bool replaced_auth = false;
    /// If so, the case may lack keys and authorisations that the call needs.
    bool is_interrupted = false;
    std::vector<AddedCheck> added_checks;
    /// As in `ProfileOptions`.
    bool pays_as_declared = false;
    /// As in `record::Facts`.
    std::vector<std::string> made_up;
};

/// `names` has the keys that can sign. The state does not take the call's changes.
SimulatedCase make_case(const Invocation& invocation, LedgerState& state, const NameTable& names);

}  // namespace costprof::soroban
