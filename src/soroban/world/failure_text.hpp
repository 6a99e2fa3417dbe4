#pragma once

#include <string>

#include "soroban/world/chain.hpp"

namespace costprof::soroban {

/// Why a call that was not profiled failed, on one line:
/// "Error(Contract, #3) InsufficientBalance in token: The sender holds less than the amount."
std::string failure_text(const Outcome& outcome, const Chain& chain, const Names& names);

}  // namespace costprof::soroban
