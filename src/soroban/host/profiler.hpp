#pragma once

// Follows one run, as the host and the engine report it, and tracks which node is being charged.

#include <optional>
#include <unordered_map>
#include <vector>

#include "soroban/host/attribution.hpp"
#include "soroban/host/auth_log.hpp"
#include "soroban/host/call_log.hpp"
#include "soroban/host/call_tree_log.hpp"
#include "soroban/host/directory.hpp"
#include "soroban/host/embedding.hpp"
#include "soroban/host/failures.hpp"
#include "soroban/host/fee_placement.hpp"
#include "soroban/host/fixed_costs.hpp"
#include "soroban/host/history_log.hpp"
#include "soroban/host/invocation_log.hpp"
#include "soroban/host/run.hpp"
#include "soroban/host/storage_log.hpp"

namespace costprof::soroban::host {

class Profiler final : public Watcher {
public:
    Profiler(const ParsedCase& parsed, const Names& names, const ProfileOptions& options,
             const chain::Session& session, record::Record& record);

    // From the host: see `hosts::Observer`.
    void begin(const hosts::Meter* meter);
    void stage(hosts::Stage stage, size_t slot);
    bool push(const hosts::Frame* pushed);
    bool pop(hosts::Ending ending);
    void enter(hosts::Text function);
    bool leave(bool failed);
    void result(uint32_t handle);
    void storage(const hosts::StorageUse* use);
    bool caught();
    void finishing(const hosts::Objects* objects);
    void end();

    // From the engine.
    engine::Machine& machine() override { return m_machine; }
    void instantiating() override;
    void instantiated(const shim::Module& module, bool succeeded) override;
    void growing() override;
    void grew(uint64_t bytes, bool possible, bool allowed) override;
    engine::Placement calling(const engine::Instance& instance,
                              std::span<const engine::Cell> arguments) override;
    void returned(engine::Outcome& outcome) override;
    void consumed(uint64_t fuel) override { m_costs.expect_wasm(fuel * m_cpu_per_fuel); }
    void entering_host(const ImportCall& call) override;
    void left_host(const ImportCall& call, std::optional<engine::Cell> result) override;

    /// Completes the record's tree, failures, calls, entries, events and result.
    FeePayers finish(const Invoked& invoked);

private:
    /// One of the host's frames; or, at the bottom, the transaction around them all.
    struct Frame {
        hosts::FrameKind kind = hosts::FrameKind::call;
        record::ContractId contract = record::no_contract;
        std::string function;
        /// For each argument, the host's handle if it is an object.
        std::vector<uint32_t> arguments;
        /// The node that is charged while no host function of this frame runs, and the one that is
        /// charged now.
        record::NodeId own_payer = record::root_node;
        record::NodeId payer = record::root_node;
        /// The parent of new nodes: the calling instruction, or the built-in function.
        record::StackFrame place;
        /// Where its Wasm returned or trapped.
        std::optional<record::StackFrame> exit;
        /// Where a failure arose, if the payer has changed since.
        std::optional<record::NodeId> culprit;
        std::vector<HeldMemory> held_memory;
        /// In an asset contract: how deep host functions are nested.
        uint32_t host_depth = 0;
        bool changed_instance = false;
        /// The node that stands for entering it, and the budget's CPU and the time before that.
        record::NodeId entry = record::root_node;
        uint64_t cpu_before = 0;
        uint64_t began = 0;
        /// Where the diagnostics have its arguments.
        std::optional<size_t> mark;
        /// The authorisation that it is waiting for.
        std::optional<size_t> auth_request;
        /// These are set once its Wasm begins to run.
        const engine::Instance* instance = nullptr;
        uint32_t invocation_number = 0;
        std::optional<InvocationLog> invocation;
    };

    /// Holds instantiation costs until the host pushes the frame that names the contract.
    struct Instantiation {
        /// What was charged up to it, which includes any parsing.
        Reading before;
        uint64_t cpu_before = 0;
        std::vector<Reading> readings;
        std::optional<size_t> memory_reading;
        std::shared_ptr<const LoadedModule> module;
        bool succeeded = false;
    };

    struct HostSite {
        record::NodeId node;
        record::CodeOffset offset;
        const char* function;

        bool operator==(const HostSite&) const = default;
    };
    struct HostSiteHash {
        size_t operator()(const HostSite& site) const;
    };

    Frame& top() { return m_frames.back(); }
    void settle();
    void close_unused_instantiation();
    record::NodeId payer_of(std::string_view cost_type);
    Moment now() { return {top().contract, top().payer, ++m_time}; }
    void note_stack_use(const Frame& frame);
    record::NodeId close_instantiation(const std::string& name, record::ContractId contract,
                                       std::vector<HeldMemory>& held_memory);
    record::NodeId count_call(record::NodeKind kind, std::string_view name,
                              record::ContractId contract);
    record::NodeId count_host_call(std::string_view function);
    Frame open_frame(const hosts::Frame& pushed);
    bool log_call(record::CallEvent::Kind kind, const Frame& frame, record::StackFrame at,
                  std::string_view text = {});
    void raise(Origin origin);
    void raise_here();
    void recover();
    void append_native(std::vector<record::StackFrame>& stack, record::NodeId last) const;
    bool note_error(std::optional<HostError> error);
    void ask_authorisation(const hosts::StorageUse& use);
    void ask_deployer();
    void end_authorisation(bool failed);
    [[nodiscard]] std::vector<AuthLog::Caller> callers() const;

    bool keep_going();
    chain::HostCall host_call(const ImportCall& call);

    const ParsedCase& m_parsed;
    const chain::Session& m_session;
    chain::Observer* const m_observer;
    const record::Alignment* const m_alignment;
    record::Record& m_record;
    const record::Cost m_limits;
    const uint64_t m_cpu_per_fuel;
    engine::Machine m_machine;
    CostAttribution m_costs;
    Directory m_directory;
    Failures m_failures;
    TransactionParts m_transaction;
    StorageLog m_storage;
    std::vector<KeyUse> m_key_uses;
    ImpliedUses m_implied;
    CallTreeLog m_call_tree;
    AuthLog m_auth;
    std::optional<CallLog> m_call_log;
    std::optional<HistoryLog> m_history;

    std::vector<Frame> m_frames;
    std::optional<Instantiation> m_instantiation;
    std::optional<RefusedMemory> m_refused;
    std::unordered_map<HostSite, record::NodeId, HostSiteHash> m_host_nodes;
    /// The host function that was entered last, and the arguments of the last that Wasm called.
    std::string_view m_function;
    std::span<const engine::Cell> m_arguments;
    uint64_t m_time = 0;
    size_t m_marks = 0;
    uint64_t m_host_calls = 0;
    uint32_t m_invocations = 0;
};

}  // namespace costprof::soroban::host
