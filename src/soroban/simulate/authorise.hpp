#pragma once

// A simulation whose authorisations are then signed, so that the real run pays for checking them.

#include <string>
#include <vector>

#include "soroban/simulate/simulation.hpp"
#include "soroban/spec/name_table.hpp"

namespace costprof::soroban {

struct SignedSimulation {
    Simulation found;
    /// The entries that the call touches, stand-ins among them.
    Ledger ledger;
    /// For each signer whose key we lack: what stood in for it, and what that does to the cost.
    std::vector<std::string> notes;
    /// The same as phrases, to stand beside the totals.
    std::vector<std::string> made_up;
    std::vector<AddedCheck> added_checks;
};

/// Only the code of a stand-in account may be added to the state.
SignedSimulation simulate_and_sign(const SimulationRequest& request, const Signing& signing,
                                   LedgerState& state, const NameTable& names);

}  // namespace costprof::soroban
