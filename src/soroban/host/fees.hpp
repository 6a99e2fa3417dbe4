#pragma once

// Resource fees, by the host's own fee code.

#include <vector>

#include "bridge/hosts.hpp"
#include "record/facts.hpp"
#include "soroban/ledger/case.hpp"

namespace costprof::soroban::host {

/// What a transaction declares, and so pays for even if it fails. It has no events.
hosts::Usage declared_usage(const Transaction& transaction);

/// The non-refundable part of a transaction's resource fee.
int64_t declared_fee(const Transaction& transaction, const NetworkConfig& config,
                     uint32_t protocol);

/// Without rent.
int64_t resource_fee(const hosts::Usage& usage, const NetworkConfig& config, uint32_t protocol);
/// The same, by part.
std::vector<record::FeePart> fee_parts(const hosts::Usage& usage, const NetworkConfig& config,
                                       uint32_t protocol);

}  // namespace costprof::soroban::host
