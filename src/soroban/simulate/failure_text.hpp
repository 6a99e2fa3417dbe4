#pragma once

#include <string>

#include "soroban/host/outcome.hpp"
#include "soroban/ledger/state.hpp"
#include "soroban/spec/names.hpp"

namespace costprof::soroban {

/// Why a call that was not profiled failed, on one line:
/// "Error(Contract, #3) InsufficientBalance in token: The sender holds less than the amount."
std::string failure_text(const Outcome& outcome, const LedgerState& state, const Names& names);

}  // namespace costprof::soroban
