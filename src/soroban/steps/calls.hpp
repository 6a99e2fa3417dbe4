#pragma once

#include "soroban/steps/soroban_chain.hpp"

namespace costprof::soroban {

/// Makes a call that is not profiled, and keeps its changes and its result. It must succeed.
void make_set_up_call(SorobanChain& chain, const scenario::Call& call);

/// Simulates a profiled call, and saves its case if the plan asks for that.
std::shared_ptr<const PreparedCase> prepare_call(SorobanChain& chain, const scenario::Call& call);

}  // namespace costprof::soroban
