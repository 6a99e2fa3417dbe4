#pragma once

#include <optional>

#include "icp/state/subnet.hpp"
#include "icp/system/meter.hpp"

namespace costprof::icp {

/// Answers a request without running a canister: from the scenario, from the management canister,
/// or with a reject if the callee is missing. `nullopt` means that a loaded canister must run it.
std::optional<Response> external_response(Subnet& subnet, Meter& meter, const Request& request);

}  // namespace costprof::icp
