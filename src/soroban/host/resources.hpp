#pragma once

#include "soroban/host/fees.hpp"
#include "soroban/host/invoke.hpp"

namespace costprof::soroban::host {

/// Fills in the resources and the fee, and the outcome's verdict if a validator would refuse it.
/// The fee is for what the call used, unless it `pays_as_declared`.
FeeParts assess_resources(const ParsedCase& parsed, Invoked& invoked, bool pays_as_declared,
                          record::Facts& facts);

}  // namespace costprof::soroban::host
