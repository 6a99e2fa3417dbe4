#include "chain/chain.hpp"

#include "scenario/file.hpp"
#include "support/error.hpp"

namespace costprof::chain {

std::string Chain::snapshot() const {
    throw InputError("{} is for Soroban contracts; leave it out", Setting::save_snapshot);
}

void run_steps(Chain& chain, const Session& session, const CallHandler& handle, bool runs_last) {
    chain.deploy_modules();
    bool has_profiled = false;
    for (const scenario::Step& step : chain.steps()) {
        if (has_profiled && session.stopped()) return;
        const std::optional<std::string> name = scenario::profile_name(step);
        if (!name) {
            with_context(step.origin, [&] { chain.apply(step); });
            continue;
        }
        handle(with_context(step.origin, [&] {
            std::shared_ptr<const PreparedCall> call = chain.prepare(step);
            const auto* written = std::get_if<scenario::Call>(&step.action);
            const bool runs = runs_last || name->empty() || &step != &chain.steps().back();
            return ProfiledCall{*name, runs ? chain.commit() : record::Record(), std::move(call),
                                written ? written->expect : std::nullopt, step.origin};
        }));
        has_profiled = has_profiled || !name->empty();
    }
}

}  // namespace costprof::chain
