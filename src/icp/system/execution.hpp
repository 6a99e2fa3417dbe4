#pragma once

#include <optional>

#include "icp/state/log.hpp"
#include "icp/system/meter.hpp"
#include "icp/state/subnet.hpp"

namespace costprof::icp {

/// One message while it runs: all that its system calls read and change.
class Execution {
public:
    Execution(Subnet& on, Meter& counted_by, Canister& running, const Message& given);

    /// Runs the message, and keeps or undoes its changes as the replica would.
    Effects run();

    /// Asked by the engine before the heap grows.
    engine::Growth grow_heap(uint64_t current, uint64_t desired, std::optional<uint64_t> max);

    Subnet& subnet;
    Meter& meter;
    Canister& canister;
    const Message& message;
    const uint64_t limit;
    Effects effects;
    Bytes reply;
    /// The call between `call_new` and `call_perform`.
    std::optional<Request> draft;
    Log log;

    /// What this message has taken so far.
    [[nodiscard]] uint64_t instructions() const;
    /// Drops the draft, and gives back its cycles.
    void abandon_draft();

private:
    void enter();
    void record_trap(engine::Outcome outcome);

    int64_t m_fuel_at_start;
};

/// Runs one message, with its lines of the trace.
Effects execute(Subnet& subnet, Meter& meter, Canister& canister, const Message& message);

}  // namespace costprof::icp
