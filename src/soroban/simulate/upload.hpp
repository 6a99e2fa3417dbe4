#pragma once

#include "soroban/ledger/state.hpp"

namespace costprof::soroban {

/// Uploads a module as it is, through the protocol's own host, so that its entry has the cost
/// inputs that a network would store. Throws `InputError`, with the host's reason, if it is
/// refused.
Hash upload_code(LedgerState& state, ByteView module);

}  // namespace costprof::soroban
