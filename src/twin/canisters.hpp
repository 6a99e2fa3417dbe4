#pragma once

// A canister keeps its state in its heap, which fits only the code that wrote it. So its twin takes
// all of the plan's steps itself, and is trusted only where it traps with the same text.

#include <optional>

#include "chain/chain.hpp"
#include "symbols/sources.hpp"
#include "twin/found_twins.hpp"

namespace costprof::twin {

/// Whether a canister called `ic0.trap`, as a Rust panic does.
bool has_trap(const record::Record& record);

/// The call's record, with the variables at each such trap.
std::optional<record::Record> with_canister_twins(const chain::ProfiledCall& profiled,
                                                  FoundTwins& twins, symbols::Sources& sources,
                                                  const chain::Session& session);

}  // namespace costprof::twin
