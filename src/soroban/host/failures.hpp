#pragma once

// Follows a failure from where it arose to where it is caught, or to the end of the run. The host
// turns one error into another on the way up; the first is the true one.

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "chain/observer.hpp"
#include "engine/trap.hpp"
#include "soroban/host/attribution.hpp"
#include "soroban/host/diagnostics.hpp"
#include "soroban/host/handles.hpp"
#include "soroban/host/input_log.hpp"

namespace costprof::soroban::host {

/// Linear memory that the host would not give.
struct RefusedMemory {
    uint64_t bytes = 0;
    uint64_t left = 0;
    bool past_own_maximum = false;
};

struct Origin {
    std::vector<record::StackFrame> stack;
    /// The contract that was running.
    record::ContractId contract = record::no_contract;
    /// `host` for all that the engine did not raise.
    engine::Trap trap = engine::Trap::host;
    std::optional<RefusedMemory> refused;
    /// How many of the host's frames were on the stack.
    size_t depth = 0;

    /// The function that the contract was called with, and the number of its arguments.
    std::string function;
    size_t argument_count = 0;
    /// Set if its Wasm began to run.
    std::optional<InputLog> input_log;
    record::Inputs inputs;
    /// `handles` has those of each twin's invocation.
    std::vector<record::TwinStack> twins;
    std::vector<std::shared_ptr<const Handles>> handles;

    /// Known once its frame ends, unless `try_call` failed before there was one.
    std::optional<HostError> error;
    std::optional<size_t> mark;
    bool has_passed = false;
    uint64_t times = 1;
};

class Failures {
public:
    [[nodiscard]] bool unwinding() const { return m_unwinding.has_value(); }
    void raise(Origin origin) { m_unwinding = std::move(origin); }
    /// The unwinding failure has reached a frame's end, as `error`. True if it takes the mark.
    bool pass(std::optional<HostError> error, std::optional<size_t> mark);
    /// The run went on, so the unwinding failure has been caught. Returns its number, which
    /// repeats of it share.
    size_t recover();

    /// Reads the values that each failure needs, and has the observer examine its twins.
    void read_values(const EndedRun& run, chain::Observer* observer);
    /// Adds the caught failures to the record. Returns where each is there, by its number.
    std::vector<std::optional<size_t>> explain_caught(const Diagnostics& diagnostics,
                                                      record::Record& record) const;
    /// Fills in the failure that ended the run.
    void explain(HostError error, std::optional<Limit> passed, const Diagnostics& diagnostics,
                 record::Record& record) const;

private:
    std::optional<Origin> m_unwinding;
    std::vector<Origin> m_caught;
};

/// For a case that never reached the host.
record::Failure archived_failure(const std::vector<Bytes>& keys);

}  // namespace costprof::soroban::host
