#pragma once

// What a replay starts from: a transaction, and the state just before it.

#include <optional>
#include <string>
#include <vector>

#include "soroban/ledger/state.hpp"
#include "soroban/replay/replay.hpp"
#include "soroban/rpc/receipt.hpp"
#include "soroban/simulate/simulation.hpp"
#include "soroban/spec/names.hpp"

namespace costprof::soroban {

struct ReplayInput {
    Bytes envelope;
    /// What `envelope` says; its resources change with local builds and `max_instructions`.
    Transaction transaction;
    std::optional<Receipt> receipt;
    /// It has an entry for each key of the footprint, without content if there is none.
    LedgerState state;
    Names names;
    /// Whether the seed is the one that the transaction had, or that the user chose.
    bool knows_seed = false;
    /// Whether a contract runs other code than the ledger's.
    bool has_other_code = false;
    Signing signing;
    std::vector<std::string> notes;
};

/// From a saved case, or from a transaction with a snapshot or a network. Doubts about the state
/// are the session's warnings.
ReplayInput load_replay_input(const Replay& request, const chain::Session& session);

}  // namespace costprof::soroban
