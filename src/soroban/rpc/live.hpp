#pragma once

// A network's latest state, read over Stellar RPC.

#include <memory>

#include "soroban/ledger/state.hpp"
#include "soroban/rpc/node.hpp"

namespace costprof::soroban {

/// The latest ledger as the network has it, whose protocol need not be linked. It has no entries;
/// its source asks the node once for each key. An archived entry has a `live_until` of 0.
LedgerState read_live_state(const std::shared_ptr<RpcNode>& node, const scenario::Options& options,
                            const chain::Session& session);

/// Fetches what `stellar snapshot create` leaves out: accounts, trustlines and code. It connects
/// only once one is wanted. Empty unless the options name a network.
EntrySource snapshot_complement(const LedgerInfo& snapshot,
                                const scenario::SorobanOptions& options);

}  // namespace costprof::soroban
