#pragma once

#include <memory>

#include "chain/chain.hpp"

namespace costprof::soroban {

/// Reads every module and the starting state of a plan.
std::unique_ptr<chain::Chain> open_chain(scenario::Plan plan, chain::Session session);

}  // namespace costprof::soroban
