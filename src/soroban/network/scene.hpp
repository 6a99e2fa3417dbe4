#pragma once

// What a replay starts from: a transaction, and the state just before it.

#include <optional>
#include <string>
#include <vector>

#include "soroban/network/receipt.hpp"
#include "soroban/soroban.hpp"
#include "soroban/world/chain.hpp"

namespace costprof::soroban {

struct ReplayScene {
    Bytes envelope;
    /// What `envelope` says; its resources change with `--wasm` and `--max-instructions`.
    Transaction transaction;
    std::optional<Receipt> receipt;
    /// It has an entry for each key of the footprint, without content if there is none.
    Chain chain;
    Names names;
    /// Whether the seed is the one that the transaction had, or that the user chose.
    bool knows_seed = false;
    /// Whether a contract runs other code than the ledger's.
    bool has_other_code = false;
    std::vector<std::string> notes;
};

/// From a saved case, or from a transaction with a snapshot or a network. Doubts about the state
/// go to the sink at once.
ReplayScene load_scene(const Replay& request, const record::Sink& sink);

}  // namespace costprof::soroban
