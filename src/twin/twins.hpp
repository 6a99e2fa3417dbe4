#pragma once

// Runs a call's debug twins, for its true frames, lines, messages and values:
//
//     const record::Record record = twin::with_twins(profiled, store, session);
//
// No cost is ever taken from a twin. docs/twin.md has the method.

#include "chain/chain.hpp"
#include "symbols/store.hpp"
#include "twin/found_twins.hpp"
#include "twin/host_log.hpp"

namespace costprof::twin {

/// The call's record with all that its twins add, and with equal costs. A twin that is missing,
/// stale or goes another way is left out, and a note or a warning says so.
record::Record with_twins(const chain::ProfiledCall& profiled, symbols::SymbolStore& store,
                          const chain::Session& session);

/// A Soroban run, with all that is needed to go through it again without a host.
struct RecordedRun {
    /// With all that its twins add.
    record::Record record;
    /// Of every contract.
    std::unique_ptr<HostLog> log;
    chain::History history;
    /// Those that follow the run, and why the others are not used.
    TwinSymbols twins;
    std::vector<std::string> twin_notes;
};

/// Throws `InputError` if the run does not fit in a log.
RecordedRun record_run(const chain::ProfiledCall& profiled, symbols::SymbolStore& store,
                       const chain::Session& session);

}  // namespace costprof::twin
