#pragma once

// The entry points of the Internet Computer support.

#include <memory>
#include <string>
#include <vector>

#include "chain/chain.hpp"
#include "scenario/plan.hpp"
#include "support/bytes.hpp"

namespace costprof::icp {

/// A simulated subnet for the plan's canisters. Opening it reads no file.
std::unique_ptr<chain::Chain> open_chain(scenario::Plan plan, chain::Session session);

/// "outer : (nat) -> () update" for each method that a module exports.
std::vector<std::string> function_signatures(ByteView module);

}  // namespace costprof::icp
