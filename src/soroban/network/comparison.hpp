#pragma once

// Our run against the network's record of the same transaction.

#include <optional>
#include <string>

#include "soroban/network/receipt.hpp"
#include "soroban/run.hpp"

namespace costprof::soroban {

/// "TRAPPED, Error(Contract, #3)", "SUCCESS, returned 5".
std::string describe_receipt(const Receipt& receipt);

/// What a validator would have recorded of our run.
Receipt receipt_of(const Outcome& outcome, Verdict verdict);

/// How our run ended otherwise than the network's did; nothing if it did not, as far as is known.
std::optional<std::string> divergence(const Receipt& network, const Receipt& ours);

}  // namespace costprof::soroban
