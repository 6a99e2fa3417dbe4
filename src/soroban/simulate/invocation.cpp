#include "soroban/simulate/invocation.hpp"

#include <algorithm>
#include <numeric>

#include "soroban/host/run.hpp"
#include "soroban/simulate/authorise.hpp"

namespace costprof::soroban {
namespace {

constexpr uint64_t greatest_headroom = 8;

/// Recording costs more than a real run, which must still stop first.
record::Cost simulation_limits(const record::Cost& limits, uint64_t headroom) {
    return {headroom * (limits.cpu + limits.cpu / 8 + 2'000'000),
            headroom * (limits.memory + limits.memory / 8 + 2'000'000)};
}

Case case_of(SignedSimulation simulation, const Invocation& invocation, const LedgerState& state) {
    DeclaredResources& resources = simulation.found.resources;
    resources.instructions = static_cast<uint32_t>(invocation.limits.cpu);
    Case made{.transaction = make_envelope(invocation.source_account, invocation.host_function,
                                           simulation.found.auth, resources),
              .ledger = {.info = state.ledger.info},
              .config = state.config,
              .prng_seed = state.prng_seed,
              .max_memory = invocation.limits.memory};
    for (const Bytes& key : resources.footprint()) {
        made.ledger.entries.insert(simulation.ledger.entries.extract(key));
    }
    return made;
}

struct Attempt : SimulatedCase {
    /// Of the simulation, or of the case once that has been run.
    std::optional<HostError> error;
    size_t keys = 0;
};

Attempt attempt_under(const record::Cost& limits, const Invocation& invocation, LedgerState& state,
                      const NameTable& names) {
    SignedSimulation simulation = simulate_and_sign({.source_account = invocation.source_account,
                                                     .host_function = invocation.host_function,
                                                     .enforced_auth = invocation.auth,
                                                     .limits = limits,
                                                     .has_own_nonces = !invocation.auth},
                                                    invocation.signing, state, names);
    Attempt attempt;
    attempt.notes = std::move(simulation.notes);
    attempt.made_up = std::move(simulation.made_up);
    attempt.added_checks = std::move(simulation.added_checks);
    attempt.error = simulation.found.error;
    attempt.keys = simulation.found.resources.footprint().size();
    attempt.made = case_of(std::move(simulation), invocation, state);
    return attempt;
}

/// Each declared key has a cost. A runaway call's simulation may declare keys that the real run
/// never reaches, and those would use up its budget. This finds the shortest simulation that is
/// enough.
std::optional<Attempt> with_fewer_keys(size_t keys, record::Cost enough,
                                       const Invocation& invocation, LedgerState& state,
                                       const NameTable& names) {
    constexpr size_t negligible_keys = 16;
    constexpr int halvings = 8;
    std::optional<Attempt> best;
    record::Cost too_few;
    for (int step = 0; step < halvings && keys > negligible_keys && !state.session.stopped();
         ++step) {
        const record::Cost middle{std::midpoint(too_few.cpu, enough.cpu),
                                  std::midpoint(too_few.memory, enough.memory)};
        Attempt attempt = attempt_under(middle, invocation, state, names);
        if (attempt.keys >= keys) break;
        if (run_case(attempt.made, state.session.stop).error == budget_error) {
            enough = middle;
            keys = attempt.keys;
            best = std::move(attempt);
        } else {
            too_few = middle;
        }
    }
    return state.session.stopped() ? std::nullopt : best;
}

/// A simulation that ran out may have missed keys or authorisations that the real run needs. If so,
/// it is repeated under higher limits.
Attempt best_attempt(const Invocation& invocation, LedgerState& state, const NameTable& names) {
    for (uint64_t headroom = 1;; headroom *= 2) {
        const record::Cost limits = simulation_limits(invocation.limits, headroom);
        Attempt attempt = attempt_under(limits, invocation, state, names);
        if (attempt.error != budget_error || state.session.stopped()) return attempt;
        attempt.error = run_case(attempt.made, state.session.stop).error;
        if (attempt.error == budget_error) {
            auto leaner = with_fewer_keys(attempt.keys, limits, invocation, state, names);
            return leaner ? std::move(*leaner) : std::move(attempt);
        }
        const bool outran_simulation =
            attempt.error == footprint_error || attempt.error == auth_error;
        if (!outran_simulation || headroom == greatest_headroom) return attempt;
    }
}

}  // namespace

SimulatedCase make_case(const Invocation& invocation, LedgerState& state, const NameTable& names) {
    Attempt attempt = best_attempt(invocation, state, names);
    const bool auth_failed = attempt.error && attempt.error->type == ErrorType::auth;
    if (invocation.auth && invocation.may_replace_auth && auth_failed) {
        Invocation without_auth = invocation;
        without_auth.auth.reset();
        attempt = best_attempt(without_auth, state, names);
        attempt.replaced_auth = true;
    }
    attempt.is_interrupted = state.session.stopped();
    return std::move(static_cast<SimulatedCase&>(attempt));
}

}  // namespace costprof::soroban
