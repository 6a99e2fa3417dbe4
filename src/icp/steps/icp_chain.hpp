#pragma once

// What the command calls.

#include <string>
#include <vector>

#include "record/sink.hpp"
#include "scenario/plan.hpp"
#include "support/bytes.hpp"

namespace costprof::icp {

/// Installs the canisters, sets the scene and profiles the calls that the plan marks.
void run_plan(const scenario::Plan& plan, const record::Sink& sink);

/// The target's methods with their signatures, or one method's, for `-- --help`.
std::string describe_target(const scenario::Plan& plan, const std::string& function);

/// "outer : (nat) -> () update" for each method that a module exports.
std::vector<std::string> function_signatures(ByteView module);

}  // namespace costprof::icp
