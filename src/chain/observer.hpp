#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "chain/shown_value.hpp"
#include "engine/machine.hpp"
#include "record/record.hpp"

namespace costprof::chain {

/// A call from Wasm to a Soroban host function or to the System API. Valid during a callback only.
struct HostCall {
    /// "put_contract_data", "msg_reply".
    std::string_view function;
    /// Its index among the caller's imports.
    uint32_t import;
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

/// A call from the Soroban host to a Wasm contract. Valid during a callback only, but for
/// `instance`, which lasts until the invocation ends.
struct Invocation {
    std::string_view function;
    std::span<const engine::Cell> arguments;
    engine::Placement placement;
    const engine::Instance& instance;
};

/// A canister's message. Valid until it ends.
struct Message {
    /// "add", "canister_init".
    std::string_view method;
    /// "update", "reply callback".
    std::string_view kind;
    std::string caller;
    /// Its call context, which it shares with its callbacks, and its caller's. 0 is none.
    uint32_t context = 0;
    uint32_t calling_context = 0;
    /// In `record`, whose totals are those of the messages before.
    record::ContractId contract;
    const record::Record& record;
    const engine::Instance& instance;
    engine::Machine& machine;
};

/// A Soroban value as one invocation's Wasm holds it; nothing if it is no value.
using ShowValue = std::function<std::optional<ShownValue>(engine::Cell)>;

/// Sees every host call of a profiled run, in order, on the thread that runs it. Observing changes
/// no cost. An exception that it throws ends the run, and reaches whoever started the run.
class Observer {
public:
    virtual ~Observer() = default;

    virtual void before_host_call(const HostCall& /*call*/) {}
    /// Calls nest: a contract that the host function invokes makes its own in between.
    virtual void after_host_call(const HostCall& /*call*/, const HostResult& /*result*/) {}

    // These three are called for canisters only.
    /// A program to run in place of the module's own, in the earlier steps too. If its module is
    /// another, it is a debug twin, and the network's instruction limit does not bind it.
    virtual std::shared_ptr<const engine::Program> program_for(const record::Code& /*code*/,
                                                               const engine::Program& /*own*/) {
        return nullptr;
    }
    virtual void before_message(const Message& /*message*/) {}
    /// `failure` is a trap or the canister's own reject, and may be null.
    virtual void after_message(const record::Failure* /*failure*/) {}

    // The rest is called on Soroban only.
    virtual void before_invocation(const Invocation& /*invocation*/) {}
    virtual void after_invocation(const engine::Outcome& /*outcome*/) {}
    /// In a run with an alignment: fills in a failure's frames, while the host can still show
    /// values.
    virtual void examine(record::TwinStack& /*stack*/, const ShowValue& /*show*/) {}
};

}  // namespace costprof::chain
