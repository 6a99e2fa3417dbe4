#include "icp/steps/replayed_call.hpp"

#include <algorithm>
#include <utility>

#include "icp/steps/step_runner.hpp"
#include "support/error.hpp"

namespace costprof::icp {
namespace {

/// Takes the steps before `end`. Returns false if the session was stopped.
bool replay_steps(StepRunner& runner, const scenario::Plan& plan, size_t end,
                  const chain::Session& session) {
    try {
        runner.deploy_modules();
        for (size_t step = 0; step < end && !session.stopped(); ++step) {
            with_context(plan.steps[step].origin, [&] { runner.take(step); });
        }
    } catch (const InputError&) {
        if (!session.stopped()) throw;
    }
    return !session.stopped();
}

/// The record of a call that was stopped before it began.
record::Record unstarted_record(const scenario::Plan& plan, const scenario::Step& step) {
    const auto* call = std::get_if<scenario::Call>(&step.action);
    std::string canister =
        call != nullptr ? call->contract : std::get<scenario::Upgrade>(step.action).module.name;
    if (canister.empty()) canister = plan.target;
    std::string name = call != nullptr ? call->function : "upgrade";
    if (!canister.empty()) name = fmt::format("{}.{}", canister, name);
    const Response stopped{.failure = record::Failure{.kind = record::FailureKind::interrupted}};
    return Meter().finish(canister, std::move(name), stopped, prices_on(plan.options.icp.prices));
}

}  // namespace

ReplayedCall::ReplayedCall(std::shared_ptr<const scenario::Plan> plan, InputFiles files,
                           size_t step)
    : m_plan(std::move(plan)), m_files(std::move(files)), m_step(step) {}

record::Record ReplayedCall::run(const chain::RunOptions& options,
                                 const chain::Session& session) const {
    InputFiles files = m_files;
    // The chain has already given the earlier steps' warnings. The call's own are in its record.
    StepRunner runner(*m_plan, files, {.stop = session.stop, .on_progress = session.on_progress},
                      options);
    if (!replay_steps(runner, *m_plan, m_step, session)) {
        return unstarted_record(*m_plan, m_plan->steps[m_step]);
    }
    return *runner.take(m_step, options.limits, options.observer);
}

record::Cost ReplayedCall::raised_limits(const record::Cost& exhausted) const {
    // 100 times a low limit, but only 5 times a high one, which takes minutes to reach.
    const uint64_t limit = std::min(exhausted.cpu, UINT64_MAX / 100);
    return {std::min(100 * limit, std::max(5 * limit, limits::update_instructions)),
            limits::heap_bytes(true)};
}

}  // namespace costprof::icp
