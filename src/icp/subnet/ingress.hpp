#pragma once

// What happens to a user's message before it runs.

#include <optional>

#include "icp/state/subnet.hpp"
#include "icp/system/meter.hpp"

namespace costprof::icp {

/// Checks the size, runs `canister_inspect_message` and takes the fee. Returns the reject, if the
/// message is refused.
std::optional<Response> admit_ingress(Subnet& subnet, Meter& meter, const Request& request,
                                      const Principal& caller, bool is_query);

}  // namespace costprof::icp
