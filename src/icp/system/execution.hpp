#pragma once

#include <exception>
#include <optional>

#include "icp/state/log.hpp"
#include "icp/state/subnet.hpp"
#include "icp/system/meter.hpp"

namespace costprof::icp {

/// A running message, with the state that its system calls use.
class Execution {
public:
    Execution(Subnet& on, Meter& counted_by, Canister& running, const Message& given);

    /// Runs the message, and keeps or undoes its changes as the replica would.
    Effects run();

    /// The engine calls this before the heap grows.
    engine::Growth grow_heap(uint64_t current, uint64_t desired, std::optional<uint64_t> max);

    Subnet& subnet;
    Meter& meter;
    Canister& canister;
    const Message& message;
    const uint64_t limit;
    Effects effects;
    Bytes reply;
    /// The call between `call_new` and `call_perform`.
    std::optional<Request> pending_call;
    Log log;
    /// The canister, in the meter's record.
    record::ContractId contract = record::no_contract;
    /// Host functions must not throw, so the exception of an observer or of a file waits here until
    /// the engine returns. `run` then rethrows it, which leaves the subnet unusable.
    std::exception_ptr exception;

    /// The instructions that this message has used so far.
    [[nodiscard]] uint64_t instructions() const;
    /// So far. They are not part of `instructions`.
    [[nodiscard]] uint64_t estimated_page_charges() const;
    /// Also refunds the cycles attached to it.
    void drop_pending_call();

private:
    void announce(chain::Observer& observer);
    [[nodiscard]] const record::Failure* own_failure() const;
    void enter();
    void charge_dirty_heap();
    void record_trap(engine::Outcome outcome);

    int64_t m_fuel_at_start;
};

/// Runs one message and adds it to the trace.
Effects execute(Subnet& subnet, Meter& meter, Canister& canister, const Message& message);

}  // namespace costprof::icp
