#pragma once

// Our run against the network's record of the same transaction.

#include <optional>
#include <string>

#include "soroban/host/outcome.hpp"
#include "soroban/rpc/receipt.hpp"

namespace costprof::soroban {

/// "TRAPPED, Error(Contract, #3)", "SUCCESS, returned 5".
std::string describe_receipt(const Receipt& receipt);

/// What a validator would have recorded of our run.
Receipt receipt_of(const Outcome& outcome, Verdict verdict);

/// How the two endings differ; nothing if they agree, as far as the network's record shows.
std::optional<std::string> divergence(const Receipt& network, const Receipt& ours);

}  // namespace costprof::soroban
