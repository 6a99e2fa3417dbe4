#pragma once

// The management canister.

#include <optional>

#include "icp/state/subnet.hpp"
#include "icp/system/meter.hpp"

namespace costprof::icp {

/// The types of the methods that are built in.
const Interface& management_interface();

/// Who sends a request, which decides the methods that it may call.
enum class Sender : uint8_t { user, canister, composite_query };

struct ManagementResult {
    Response response;
    /// If set, the response waits until that canister has stopped.
    Canister* stopping = nullptr;
};

/// Nothing if the method is not built in, or if a scenario's answer takes its place.
std::optional<ManagementResult> call_management(Subnet& subnet, Meter& meter,
                                                const Request& request, const Principal& caller,
                                                Sender sender);

/// The reject of a call that nothing answers. It warns, and says how to answer it. `reason` ends
/// where "answer it in a scenario" can follow.
Response unanswered(const Subnet& subnet, Meter& meter, const Request& request,
                    std::string_view reason, const std::string& reject_text);

}  // namespace costprof::icp
