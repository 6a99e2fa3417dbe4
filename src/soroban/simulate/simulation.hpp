#pragma once

// Finds what a transaction must declare: its footprint and its authorisations. Unlike a network's
// simulation it finds them for a call that fails too, so that the real run fails in the same way.

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <vector>

#include "record/facts.hpp"
#include "soroban/ledger/state.hpp"
#include "soroban/xdr/host_error.hpp"

namespace costprof::soroban {

class SignerCommand;

/// How the authorisations that a simulation finds are signed. Signers are strkeys.
struct Signing {
    std::set<std::string> withheld;
    std::map<std::string, std::shared_ptr<SignerCommand>> commands;
    bool allows_stand_ins = true;
    /// Whether a stand-in may sign even for a contract that is no account, as in a test.
    bool is_mocked = false;
};

struct SimulationRequest {
    /// In XDR: an `AccountId` and a `HostFunction`.
    Bytes source_account;
    Bytes host_function;
    /// `SorobanAuthorizationEntry`s to check, rather than record new ones.
    std::optional<std::vector<Bytes>> enforced_auth;
    /// The call is stopped soon after it passes either.
    record::Cost limits;
    /// Whether the nonces are ours. Every run draws the same ones, so the state's are hidden.
    bool has_own_nonces = false;
};

/// A contract whose signature a test mocks, and which so runs `with_accepting_check`.
struct AddedCheck {
    std::string contract;
    Hash own_code{};
    Hash code{};
};

struct Simulation {
    /// The instructions are rough, and there is no fee.
    DeclaredResources resources;
    /// `SorobanAuthorizationEntry`s in XDR. Recorded ones have a nonce and no signature.
    std::vector<Bytes> auth;
    std::optional<HostError> error;
};

/// Reads entries from `touched` first, and adds to it those that it finds in `state`.
Simulation simulate(const SimulationRequest& request, Ledger& touched, const LedgerState& state);

}  // namespace costprof::soroban
