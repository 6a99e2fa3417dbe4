#pragma once

#include <optional>

#include "icp/state/subnet.hpp"
#include "icp/system/meter.hpp"

namespace costprof::icp {

/// The response to a request that no loaded canister is to run: the scenario's answer, the
/// management canister's, or a reject that says what is missing.
std::optional<Response> external_response(Subnet& subnet, Meter& meter, const Request& request);

}  // namespace costprof::icp
