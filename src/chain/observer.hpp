#pragma once

#include <span>
#include <string_view>

#include "engine/machine.hpp"
#include "record/record.hpp"

namespace costprof::chain {

/// A call from Wasm to a Soroban host function or to the System API. Valid during a callback only.
struct HostCall {
    /// "put_contract_data", "msg_reply".
    std::string_view function;
    /// As Wasm passed them: values, handles of host objects, or addresses in linear memory.
    std::span<const engine::Cell> arguments;
    /// The caller, in `record`.
    record::ContractId contract;
    /// `position` and `freeze` say where the caller is, as nodes of `record`.
    const engine::Machine& machine;
    /// The run so far. Its counts are whole only once the run has ended.
    const record::Record& record;
};

struct HostResult {
    /// Empty if the function returns nothing, or failed.
    std::span<const engine::Cell> values;
    bool failed = false;
};

/// Sees every host call of a profiled run, in order, on the thread that runs it. Observing changes
/// no cost. An exception that it throws ends the run, and reaches whoever started the run.
class Observer {
public:
    virtual ~Observer() = default;

    virtual void before_host_call(const HostCall& call) = 0;
    /// Calls nest: a contract that the host function invokes makes its own in between.
    virtual void after_host_call(const HostCall& call, const HostResult& result) = 0;
};

}  // namespace costprof::chain
