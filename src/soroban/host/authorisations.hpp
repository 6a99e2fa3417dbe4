#pragma once

// Pairs the authorisations that a run asked for with those that it was given.

#include "soroban/host/auth_log.hpp"
#include "soroban/host/diagnostics.hpp"

namespace costprof::soroban::host {

/// Fills in the record's authorisations, and refuses one that is not tied to the root call. Where a
/// failure, caught or not, is for want of one, says what was wanted and what was given.
void describe_authorisations(const Transaction& transaction, const AuthLog& log,
                             const Diagnostics& diagnostics, const Names& names,
                             record::Record& record);

}  // namespace costprof::soroban::host
