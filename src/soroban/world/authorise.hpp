#pragma once

// A dry run whose authorisations are then signed, so that the real run pays for checking them.

#include <string>
#include <vector>

#include "soroban/world/chain.hpp"
#include "soroban/world/name_table.hpp"

namespace costprof::soroban {

struct Rehearsal {
    DryRun found;
    /// The entries that the call touches, stand-ins among them.
    Ledger ledger;
    /// For each signer whose key we lack: what stood in for it, and what that does to the cost.
    std::vector<std::string> notes;
};

/// The chain gains at most the code of a stand-in account.
Rehearsal rehearse(const DryRunRequest& request, Chain& chain, const NameTable& names);

}  // namespace costprof::soroban
