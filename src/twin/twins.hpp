#pragma once

// Runs a call's debug twins, for its true frames, lines, messages and values:
//
//     const record::Record record = twin::with_twins(profiled, store, session);
//
// No cost is ever taken from a twin. docs/twin.md has the method.

#include "chain/chain.hpp"
#include "symbols/store.hpp"

namespace costprof::twin {

/// The call's record with all that its twins add, and with equal costs. A twin that is missing,
/// stale or goes another way is left out, and a note or a warning says so.
record::Record with_twins(const chain::ProfiledCall& profiled, symbols::SymbolStore& store,
                          const chain::Session& session);

}  // namespace costprof::twin
