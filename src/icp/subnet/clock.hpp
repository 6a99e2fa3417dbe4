#pragma once

// The subnet's time, and the system tasks: timers, heartbeats and the low-memory hook.

#include "chain/session.hpp"
#include "icp/state/subnet.hpp"
#include "icp/system/meter.hpp"

namespace costprof::icp {

/// The context of "canister_global_timer" or another task; `nullopt` for other names.
std::optional<Context> task_context(std::string_view entry);

/// Runs a task that the canister exports. For the timer, it first advances time to the deadline.
Response run_task(Subnet& subnet, Meter& meter, Canister& canister, const std::string& entry);

/// Runs the timers that are due, unprofiled, and warns about those that fail.
void fire_due_timers(Subnet& subnet, const chain::Session& session);

/// Advances time, firing each timer as it falls due, then runs each heartbeat once.
void advance_time(Subnet& subnet, uint64_t seconds, const chain::Session& session);

/// Throws `InputError` past the year 2554, where the System API's clock ends.
uint64_t time_after(uint64_t nanoseconds, uint64_t seconds);

}  // namespace costprof::icp
