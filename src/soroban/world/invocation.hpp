#pragma once

// A host function becomes a case: the dry run, the signatures, and the entries that it touches.

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "soroban/world/chain.hpp"
#include "soroban/world/name_table.hpp"

namespace costprof::soroban {

struct Invocation {
    /// In XDR: an `AccountId` and a `HostFunction`.
    Bytes source_account;
    Bytes host_function;
    record::Cost limits;
    /// Signed entries to use as they are; else they are found and signed.
    std::optional<std::vector<Bytes>> auth;
};

/// Runs the case, counted or not. The notes say where a signature was stood in for.
using CaseRunner = std::function<Outcome(const Case&, const std::vector<std::string>& notes)>;

Outcome run_uncounted(const Case& made, const std::vector<std::string>& notes);

/// Makes the case and runs it; the chain does not take its changes. If the case turns out to get
/// further than the dry run did, a better one is made and run, and only the last one counts.
/// `names` has the keys that can sign.
Outcome run_invocation(const Invocation& invocation, Chain& chain, const NameTable& names,
                       const CaseRunner& run);

/// Runs it again, uncounted, under limits that are higher but finite.
record::FoundCost find_cost(Invocation invocation, Chain& chain, const NameTable& names);

/// The same for a case made elsewhere. `missing` gives entries beyond its footprint.
record::FoundCost find_cost(const Case& exhausted, const EntrySource& missing = {});

}  // namespace costprof::soroban
