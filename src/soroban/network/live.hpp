#pragma once

// A network's latest state, read over Stellar RPC.

#include <optional>
#include <string>

#include "record/sink.hpp"
#include "scenario/plan.hpp"
#include "soroban/case.hpp"
#include "soroban/world/dry_run.hpp"

namespace costprof::soroban {

struct LiveState {
    /// The latest ledger as the network has it, whose protocol need not be linked.
    LedgerInfo info;
    NetworkConfig config;
    std::string passphrase;
    /// Asks once for each key. An archived entry has a `live_until` of 0.
    EntrySource source;
};

/// Whether a server is named: by a URL, by a network, or by the Stellar CLI's default network.
bool names_network(const scenario::Options& options);

LiveState open_network(const scenario::Options& options, const record::Sink& sink);

}  // namespace costprof::soroban
