#pragma once

// A network's latest state, read over Stellar RPC.

#include <string>

#include "record/sink.hpp"
#include "scenario/plan.hpp"
#include "soroban/case.hpp"
#include "soroban/network/stellar_cli.hpp"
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

LiveState open_network(const scenario::Options& options, const record::Sink& sink);

class RpcNode;
LiveState read_live_state(const std::shared_ptr<RpcNode>& node, const scenario::Options& options,
                          const record::Sink& sink);

}  // namespace costprof::soroban
