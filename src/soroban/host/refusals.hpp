#pragma once

// Why the network would refuse a call that the host ran. docs/refusals.md lists the kinds.

#include "soroban/host/fee_placement.hpp"

namespace costprof::soroban::host {

/// Needs the record's resources, and its entries with their nodes.
void add_refusals(const ParsedCase& parsed, const Outcome& outcome, const FeePayers& payers,
                  record::Record& record);

}  // namespace costprof::soroban::host
