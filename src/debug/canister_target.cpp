// A canister's heap fits only the code that wrote it, so its twin takes all of the plan's steps
// itself. It is used only if it makes the shipped run's system calls, and sends the same bytes.

#include "debug/canister_run.hpp"
#include "support/text.hpp"
#include "twin/found_twins.hpp"

namespace costprof::debug {
namespace {

/// A twin of a longer call would take many seconds for each step back.
constexpr uint64_t most_instructions_with_twins = 500'000'000;

class CanisterTarget final : public Target {
public:
    CanisterTarget(chain::ProfiledCall call, Modules& modules, StopToken stop)
        : m_call(std::move(call)), m_modules(modules), m_stop(std::move(stop)) {
        const bool has_ended = run_shipped(most_instructions_with_twins);
        const std::unique_ptr<ShippedRun> partial = has_ended ? nullptr : std::move(m_shipped);
        const ShippedRun& first = has_ended ? *m_shipped : *partial;
        twin::FoundTwins found(first.call.record, modules.store);
        if (!has_ended || first.log.is_full()) {
            found.refuse_all(fmt::format(
                "the call takes over {} instructions or {} system calls; a lower {} ends it sooner",
                with_commas(most_instructions_with_twins), with_commas(MessageLog::max_calls),
                Setting::max_instructions));
        }
        choose_twins(first.call.record, found);
        notes = found.remarks();
        for (const record::Code& code : first.call.record.codes) {
            if (!m_twins.contains(code.hash)) modules.shipped(code);
        }
    }

    void run(Tracer& tracer) override {
        CanisterRun& run = m_run.emplace(tracer, m_modules, m_twins,
                                         [this]() -> ShippedRun& { return shipped(); });
        const record::Record record = m_call.call->run({.observer = &run}, {m_stop});
        if (m_stop.stop_requested()) throw Abandoned();
        run.finish(record);
    }

    std::vector<chain::ShownValue> scopes(const Invocation& invocation) override {
        return m_run->scopes(invocation);
    }

    const chain::ProfiledCall& profiled() override { return shipped().call; }

private:
    /// Returns whether the call ended within that many instructions.
    bool run_shipped(uint64_t most_instructions) {
        auto run = std::make_unique<ShippedRun>();
        const StopToken stop = m_stop.child();
        const auto on_progress = [&](uint64_t spent) {
            // Set-up steps report their progress too.
            if (spent > most_instructions && !run->log.messages.empty()) stop.request_stop();
        };
        run->call = m_call;
        run->call.record =
            m_call.call->run({.observer = &run->log}, {.stop = stop, .on_progress = on_progress});
        if (m_stop.stop_requested()) throw Abandoned();
        m_shipped = std::move(run);
        return !stop.stop_requested();
    }

    ShippedRun& shipped() {
        if (!m_shipped) run_shipped(UINT64_MAX);
        return *m_shipped;
    }

    void choose_twins(const record::Record& record, twin::FoundTwins& found) {
        if (found.symbols.empty()) return;
        for (const auto& [contract, symbols] : found.symbols)
            m_twins[record.codes[record.contracts[contract].code].hash] = &m_modules.twin(symbols);
        try {
            return rehearse(m_stop);
        } catch (const Parting& parting) {
            found.refuse_all(fmt::format(
                "it parts from the shipped run {}, as when a canister reads its instruction count",
                parting.place));
        } catch (const InputError& error) {
            const std::string_view text = error.what();
            found.refuse_all(
                fmt::format("an earlier step fails on it: {}", text.substr(0, text.find('\n'))));
        }
        m_twins.clear();
    }

    chain::ProfiledCall m_call;
    Modules& m_modules;
    StopToken m_stop;
    /// Null until the call has run to its end.
    std::unique_ptr<ShippedRun> m_shipped;
    CanisterRun::Twins m_twins;
    std::optional<CanisterRun> m_run;
};

}  // namespace

std::unique_ptr<Target> canister_target(chain::ProfiledCall call, Modules& modules,
                                        const StopToken& stop) {
    return std::make_unique<CanisterTarget>(std::move(call), modules, stop);
}

}  // namespace costprof::debug
