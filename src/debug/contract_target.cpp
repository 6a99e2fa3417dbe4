// A Soroban call runs on its host only to be recorded. Each invocation is then stepped on its log.

#include <algorithm>
#include <map>

#include "debug/contract_scopes.hpp"
#include "debug/target.hpp"
#include "soroban/host/val.hpp"
#include "twin/replay.hpp"
#include "twin/twins.hpp"

namespace costprof::debug {
namespace {

using chain::Effect;

class ContractTarget final : public Target {
public:
    ContractTarget(chain::ProfiledCall call, Modules& modules, const StopToken& stop)
        : m_call(std::move(call)),
          m_modules(modules),
          m_run(twin::record_run(m_call, modules.store, {stop})) {
        if (stop.stop_requested()) throw Abandoned();
        notes = m_run.twin_notes;
        if (!m_run.twins.empty() && std::ranges::any_of(logged(), &twin::LoggedInvocation::is_cut))
            rehearse(stop);
    }

    void run(Tracer& tracer) override {
        m_tracer = &tracer;
        m_boundaries = m_effects = m_invocations = 0;
        report_effects();
        while (m_invocations < logged().size()) invoke();
        tracer.align(m_run.record.totals);
        // A case with an archived entry fails before it reaches the host.
        if (m_run.record.failure && m_run.history.effects.empty()) report_failure({}, false);
    }

    std::vector<chain::ShownValue> scopes(const Invocation& invocation) override {
        return {storage_scope(m_run.history, m_effects, invocation.contract),
                events_scope(m_run.history, m_effects),
                authorisations_scope(m_run.history, m_effects, m_run.record)};
    }

    const chain::ProfiledCall& profiled() override { return m_call; }

private:
    [[nodiscard]] const std::vector<twin::LoggedInvocation>& logged() const {
        return m_run.log->invocations();
    }

    SteppedModule& module_of(record::ContractId contract) {
        const auto twin = m_run.twins.find(contract);
        if (twin != m_run.twins.end()) return m_modules.twin(twin->second);
        return m_modules.shipped(m_run.record.codes[m_run.record.contracts[contract].code]);
    }

    /// One invocation, as it is being run again.
    struct Replayed {
        const twin::LoggedInvocation& logged;
        bool is_twin = false;
        engine::Machine machine{nullptr};
        bool has_trapped = false;
    };

    // NOLINTBEGIN(misc-no-recursion): the host bounds the nesting
    void invoke() {
        const auto index = static_cast<uint32_t>(m_invocations++);
        const twin::LoggedInvocation& own = logged()[index];
        SteppedModule& module = module_of(own.placement.contract);
        Replayed replayed{own, module.mode == SteppedModule::Mode::twin};
        m_tracer->enter(
            {.contract = m_run.record.contracts[own.placement.contract].name,
             .function = own.function,
             .module = &module,
             .context = index + 1,
             .calling_context = own.caller ? own.caller->first + 1 : 0,
             .cpu_per_fuel = replayed.is_twin ? 0 : own.placement.cpu_per_fuel,
             .show = [this, index](engine::Cell cell) { return m_run.history.read(index, cell); }},
            replayed.machine,
            [&](engine::Trap trap, bool is_at_cut) { end_in_trap(replayed, trap, is_at_cut); });
        resume(replayed, 0);

        // The host refused any memory beyond what the invocation ended with.
        const engine::Limiter grow = [&](uint64_t, uint64_t desired, std::optional<uint64_t>) {
            const bool is_allowed = replayed.is_twin || desired <= own.memory_size;
            return is_allowed ? engine::Growth::allow : engine::Growth::trap;
        };
        twin::Replay(module.program(own.program->shared_module(), own.program->schedule()), own,
                     {grow})
            .run(replayed.machine, {}, [&](uint32_t call) {
                cross_boundary();
                report_effects();
                while (m_invocations < logged().size() &&
                       logged()[m_invocations].caller == std::pair(index, call)) {
                    invoke();
                }
                resume(replayed, call + 1);
                report_effects();
                return true;
            });
        if (!replayed.has_trapped) cross_boundary();
        m_tracer->leave();
        const bool failed_itself =
            own.trap != engine::Trap::none || soroban::host::val::is_error(own.result);
        if (failed_itself && !replayed.has_trapped && is_failure_next())
            report_failure(m_run.history.effects[m_effects++], false);
        report_effects();
    }
    // NOLINTEND(misc-no-recursion)

    void cross_boundary() { m_tracer->align(m_run.history.costs.at(m_boundaries++)); }

    /// Wasm is about to run, after that many host calls.
    void resume(Replayed& replayed, size_t calls_made) {
        const twin::LoggedInvocation& own = replayed.logged;
        const uint64_t spent = m_run.history.costs.at(m_boundaries).cpu;
        const uint64_t limit = m_run.record.facts.limits.cpu;
        const uint64_t price = std::max<uint64_t>(own.placement.cpu_per_fuel, 1);
        if (!replayed.is_twin)
            replayed.machine.set_fuel(
                static_cast<int64_t>((limit - std::min(limit, spent)) / price));
        cross_boundary();
        if (!replayed.is_twin || !own.is_cut() || calls_made != own.calls.size()) return;
        const auto effects = std::span(m_run.history.effects).subspan(m_effects);
        const auto cut = std::ranges::find(effects, Effect::Kind::failure, &Effect::kind);
        m_tracer->expect_cut((m_run.history.costs.at(m_boundaries).cpu - spent) / price,
                             cut == effects.end() ? std::nullopt : explained(*cut).line());
    }

    void end_in_trap(Replayed& replayed, engine::Trap trap, bool is_at_cut) {
        replayed.has_trapped = true;
        cross_boundary();
        if (!is_failure_next()) return;
        const bool is_same_trap = trap == replayed.logged.trap && trap != engine::Trap::out_of_fuel;
        report_failure(m_run.history.effects[m_effects++],
                       !replayed.is_twin || is_at_cut || is_same_trap,
                       replayed.is_twin && replayed.logged.is_cut());
    }

    [[nodiscard]] bool is_effect_due() const {
        const std::vector<Effect>& effects = m_run.history.effects;
        return m_effects < effects.size() && effects[m_effects].boundaries <= m_boundaries;
    }

    [[nodiscard]] bool is_failure_next() const {
        return is_effect_due() && m_run.history.effects[m_effects].kind == Effect::Kind::failure;
    }

    void report_effects() {
        while (is_effect_due()) {
            const Effect& effect = m_run.history.effects[m_effects++];
            Moment moment{
                .contract = effect.contract, .key = effect.value.name, .text = effect.value.text};
            if (effect.kind == Effect::Kind::failure) {
                report_failure(effect, !m_tracer->running().empty());
            } else if (effect.kind == Effect::Kind::event) {
                moment.kind = Moment::Kind::event;
                m_tracer->report(moment);
            } else if (effect.kind == Effect::Kind::write || effect.kind == Effect::Kind::removal) {
                moment.kind = Moment::Kind::write;
                if (effect.kind == Effect::Kind::removal) moment.text = "removed";
                m_tracer->report(moment);
            }
        }
    }

    void report_failure(const Effect& effect, bool has_frames, bool is_early = false) {
        m_tracer->report({.kind = Moment::Kind::failure,
                          .explain = [&] { return explained(effect); },
                          .is_caught = effect.is_caught,
                          .has_frames = has_frames,
                          .is_early = is_early});
    }

    const ExplainedFailure& explained(const Effect& effect) {
        const record::Record& record = m_run.record;
        const record::Failure* failure = effect.index ? &record.caught[*effect.index] : nullptr;
        if (!effect.is_caught && record.failure) failure = &*record.failure;
        const auto [known, is_new] = m_explained.try_emplace(failure);
        if (is_new) known->second = explain(record, failure, m_modules.store);
        return known->second;
    }

    chain::ProfiledCall m_call;
    Modules& m_modules;
    twin::RecordedRun m_run;
    std::map<const record::Failure*, ExplainedFailure> m_explained;

    // How far the current run has come.
    Tracer* m_tracer = nullptr;
    size_t m_boundaries = 0;
    size_t m_effects = 0;
    size_t m_invocations = 0;
};

}  // namespace

std::unique_ptr<Target> contract_target(chain::ProfiledCall call, Modules& modules,
                                        const StopToken& stop) {
    return std::make_unique<ContractTarget>(std::move(call), modules, stop);
}

}  // namespace costprof::debug
