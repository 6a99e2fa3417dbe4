#pragma once

// One run of a canister's call under a tracer. The whole plan runs again, on a subnet of its own.

#include <deque>
#include <functional>
#include <map>
#include <optional>

#include "debug/message_log.hpp"
#include "debug/target.hpp"

namespace costprof::debug {

/// The call as its shipped modules run it.
struct ShippedRun {
    MessageLog log;
    chain::ProfiledCall call;
    std::map<const record::Failure*, ExplainedFailure> explained;
};

/// Thrown where a run with twins does something else than the shipped run.
struct Parting {
    /// "at system call 3 of `relay.forward`, which is `call_new`".
    std::string place;
};

class CanisterRun final : public chain::Observer {
public:
    /// By the hash of the shipped module.
    using Twins = std::map<std::string, SteppedModule*>;

    /// Without twins, `shipped` is called only at a failure.
    CanisterRun(Tracer& tracer, Modules& modules, const Twins& twins,
                std::function<ShippedRun&()> shipped)
        : m_tracer(tracer), m_modules(modules), m_twins(twins), m_shipped(std::move(shipped)) {}

    std::shared_ptr<const engine::Program> program_for(const record::Code& code,
                                                       const engine::Program& own) override;
    void before_message(const chain::Message& message) override;
    void after_message(const record::Failure* failure) override;
    void before_host_call(const chain::HostCall& call) override;
    void after_host_call(const chain::HostCall& call, const chain::HostResult& result) override;

    /// Takes the run's own record. Reports a failure that no message had, such as a missing reply.
    void finish(const record::Record& record);

    [[nodiscard]] std::vector<chain::ShownValue> scopes(const Invocation& invocation) const;

private:
    /// A write to stable memory, or a printed line.
    struct Written {
        size_t message = 0;
        std::string contract;
        chain::ShownValue value;
        bool is_undone = false;
    };
    /// Of each kind, the latest.
    static constexpr size_t most_written = 200;

    SteppedModule& module_of(const record::Code& code);
    /// The shipped run's message that the current one must equal; null if the run has no twins.
    const LoggedMessage* followed();
    [[noreturn]] void part();
    /// Wasm is about to run.
    void resume();
    void end_in_trap(engine::Trap trap, bool is_at_cut);
    void report_failure(bool has_frames, bool is_early = false);
    const ExplainedFailure& explained(const record::Failure& failure);
    void report_output(const chain::HostCall& call);

    Tracer& m_tracer;
    Modules& m_modules;
    const Twins& m_twins;
    std::function<ShippedRun&()> m_shipped;

    size_t m_messages = 0;
    bool m_has_reported_end = false;
    std::deque<Written> m_stable_writes;
    std::deque<Written> m_prints;

    // Of the current message.
    std::optional<MessageMeter> m_meter;
    const engine::Instance* m_instance = nullptr;
    engine::Machine* m_machine = nullptr;
    std::string m_contract;
    std::vector<chain::ShownValue> m_facts;
    bool m_is_twin = false;
    size_t m_calls = 0;
};

}  // namespace costprof::debug
