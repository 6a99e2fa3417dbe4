#pragma once

#include <optional>

#include "icp/management/management.hpp"

namespace costprof::icp {

/// Answers a request without running the callee: from the management canister, from the scenario,
/// or with a reject if the callee is missing. `nullopt` means that a loaded canister must run it.
std::optional<ManagementResult> external_response(Subnet& subnet, Meter& meter,
                                                  const Request& request, const Principal& caller,
                                                  Sender sender);

}  // namespace costprof::icp
