#pragma once

// The call log: a call event and a return event for each message.

#include "icp/system/meter.hpp"

namespace costprof::icp {

void trace_start(Meter& meter, const Canister& canister, const Message& message);
void trace_end(Meter& meter, const Canister& canister, const Message& message,
               const Effects& effects, const Names& names);
/// Both events, for a request that is answered without running any code.
void trace_answer(Meter& meter, const Request& request, const Response& response,
                  const Names& names, const Interface& interface);

}  // namespace costprof::icp
