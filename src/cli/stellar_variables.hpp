#pragma once

// The Stellar CLI's environment variables. They count only for a run that needs the network, so
// that a local run gives the same figures in every shell.

#include "scenario/flags.hpp"

namespace costprof::cli {

/// Fills in what the flags left open about the network.
void apply_network_variables(scenario::SorobanOptions& options);

/// The same, with the contract and the source, if the flags name no local state to call into.
void apply_call_variables(scenario::Flags& flags);

}  // namespace costprof::cli
