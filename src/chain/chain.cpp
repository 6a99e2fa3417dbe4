#include "chain/chain.hpp"

#include "scenario/file.hpp"
#include "support/error.hpp"

namespace costprof::chain {
namespace {

/// Returns nothing for a step that is not profiled.
std::optional<ProfiledCall> take_step(Chain& chain, const scenario::Step& step, bool runs_last) {
    const std::optional<std::string> name = scenario::profile_name(step);
    if (!name) {
        chain.apply(step);
        return std::nullopt;
    }
    std::shared_ptr<const PreparedCall> call = chain.prepare(step);
    const auto* written = std::get_if<scenario::Call>(&step.action);
    const bool runs = runs_last || name->empty() || &step != &chain.steps().back();
    return ProfiledCall{*name, runs ? chain.commit() : record::Record(), std::move(call),
                        written ? written->expect : std::nullopt, step.origin};
}

/// Returns false if `work` fails after a stop request, which may be the failure's only cause.
template <typename Work>
bool unless_interrupted(const Session& session, const Work& work) {
    try {
        work();
        return true;
    } catch (const InputError&) {
        if (!session.stopped()) throw;
        return false;
    }
}

}  // namespace

std::string Chain::snapshot() const {
    throw InputError("{} is for Soroban contracts; leave it out", Setting::save_snapshot);
}

void run_steps(Chain& chain, const Session& session, const CallHandler& handle, bool runs_last) {
    if (!unless_interrupted(session, [&] { chain.deploy_modules(); }))
        throw InputError("interrupted while deploying the modules, before any profile");
    bool has_profiled = false;
    for (const scenario::Step& step : chain.steps()) {
        if (has_profiled && session.stopped()) return;
        std::optional<ProfiledCall> call;
        const bool is_taken = unless_interrupted(session, [&] {
            call = with_context(step.origin, [&] { return take_step(chain, step, runs_last); });
        });
        const bool is_stopped_set_up =
            call && call->name.empty() && call->record.failure && session.stopped();
        if (!is_taken || is_stopped_set_up) {
            if (has_profiled) return;
            with_context(step.origin, [] { throw InputError("interrupted before any profile"); });
        }
        if (!call) continue;
        has_profiled = has_profiled || !call->name.empty();
        handle(std::move(*call));
    }
}

}  // namespace costprof::chain
