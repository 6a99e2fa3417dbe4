#include "chain/prepared_call.hpp"

namespace costprof::chain {

bool ran_out(const record::Record& record) {
    return record.failure && (record.failure->kind == record::FailureKind::cpu_limit ||
                              record.failure->kind == record::FailureKind::memory_limit);
}

record::FoundCost find_cost(const PreparedCall& call, const record::Cost& exhausted,
                            const Session& session) {
    return cost_under(call, call.raised_limits(exhausted), session);
}

record::FoundCost cost_under(const PreparedCall& call, const record::Cost& limits,
                             const Session& session) {
    const record::Record again = call.run({.limits = limits}, session);
    const bool finished = !ran_out(again) && !session.stopped();
    // The saved format has the error of an unfinished run for Soroban only.
    const bool has_error =
        again.failure && (finished || again.facts.platform == record::Platform::soroban);
    return {.used = again.against_limits,
            .limits = limits,
            .finished = finished,
            .error = has_error ? again.failure->error : ""};
}

}  // namespace costprof::chain
