#include "soroban/world/invocation.hpp"

#include <algorithm>
#include <numeric>

#include "soroban/world/authorise.hpp"
#include "soroban/world/envelope.hpp"
#include "support/interrupt.hpp"

namespace costprof::soroban {
namespace {

constexpr uint64_t greatest_headroom = 8;

/// Recording costs more than a real run, which must still stop first.
record::Cost dry_run_limits(const record::Cost& limits, uint64_t headroom) {
    return {headroom * (limits.cpu + limits.cpu / 8 + 2'000'000),
            headroom * (limits.memory + limits.memory / 8 + 2'000'000)};
}

Case case_of(Rehearsal rehearsal, const Invocation& invocation, const Chain& chain) {
    DeclaredResources& resources = rehearsal.found.resources;
    resources.instructions = static_cast<uint32_t>(invocation.limits.cpu);
    Case made{.transaction = make_envelope(invocation.source_account, invocation.host_function,
                                           rehearsal.found.auth, resources),
              .ledger = {.info = chain.ledger.info},
              .config = chain.config,
              .prng_seed = chain.prng_seed};
    made.config.tx_memory_limit = static_cast<int64_t>(invocation.limits.memory);
    for (const Bytes& key : resources.footprint()) {
        made.ledger.entries.insert(rehearsal.ledger.entries.extract(key));
    }
    return made;
}

/// A case, and how the dry run that found it went.
struct Attempt {
    Case made;
    std::vector<std::string> notes;
    bool was_cut_short = false;
    size_t keys = 0;
};

Attempt attempt_under(const record::Cost& dry_limits, const Invocation& invocation, Chain& chain,
                      const NameTable& names) {
    Rehearsal rehearsal = rehearse({.source_account = invocation.source_account,
                                    .host_function = invocation.host_function,
                                    .enforced_auth = invocation.auth,
                                    .limits = dry_limits,
                                    .prng_seed = chain.prng_seed},
                                   chain, names);
    Attempt attempt{.notes = std::move(rehearsal.notes),
                    .was_cut_short = rehearsal.found.exhausted(),
                    .keys = rehearsal.found.resources.footprint().size()};
    attempt.made = case_of(std::move(rehearsal), invocation, chain);
    return attempt;
}

/// Past the dry run's last step, a key or an authorisation that it never saw stops a run.
bool outran_dry_run(const Outcome& outcome) {
    return outcome.error == "Error(Storage, ExceededLimit)" ||
           outcome.error == "Error(Auth, InvalidAction)";
}

/// Every declared key costs, so keys that a runaway would touch only after its budget is gone can
/// use that budget up. This looks for the shortest dry run whose keys last as long as the budget.
std::optional<Attempt> with_fewer_keys(size_t keys, record::Cost enough,
                                       const Invocation& invocation, Chain& chain,
                                       const NameTable& names) {
    constexpr size_t negligible_keys = 16;
    constexpr int halvings = 8;
    std::optional<Attempt> best;
    record::Cost too_few;
    for (int step = 0; step < halvings && keys > negligible_keys && !interrupt_requested; ++step) {
        const record::Cost middle{std::midpoint(too_few.cpu, enough.cpu),
                                  std::midpoint(too_few.memory, enough.memory)};
        Attempt attempt = attempt_under(middle, invocation, chain, names);
        if (attempt.keys >= keys) break;
        if (run_case(attempt.made).error == budget_error) {
            enough = middle;
            keys = attempt.keys;
            best = std::move(attempt);
        } else {
            too_few = middle;
        }
    }
    return interrupt_requested ? std::nullopt : best;
}

}  // namespace

Outcome run_uncounted(const Case& made, const std::vector<std::string>& /*notes*/) {
    return run_case(made);
}

Outcome run_invocation(const Invocation& invocation, Chain& chain, const NameTable& names,
                       const CaseRunner& run) {
    for (uint64_t headroom = 1;; headroom *= 2) {
        const record::Cost dry_limits = dry_run_limits(invocation.limits, headroom);
        const Attempt attempt = attempt_under(dry_limits, invocation, chain, names);
        Outcome outcome = run(attempt.made, attempt.notes);
        if (!attempt.was_cut_short || interrupt_requested) return outcome;
        if (outcome.error == budget_error) {
            const auto leaner = with_fewer_keys(attempt.keys, dry_limits, invocation, chain, names);
            return leaner ? run(leaner->made, leaner->notes) : outcome;
        }
        if (!outran_dry_run(outcome) || headroom == greatest_headroom) return outcome;
    }
}

record::FoundCost find_cost(Invocation invocation, Chain& chain, const NameTable& names) {
    constexpr uint64_t ten_times_mainnet = 4'000'000'000;
    constexpr uint64_t most_memory = uint64_t{1} << 30;
    const auto mainnet_memory = static_cast<uint64_t>(NetworkConfig().tx_memory_limit);
    record::Cost& limits = invocation.limits;
    limits.cpu = limits.cpu < ten_times_mainnet ? ten_times_mainnet : UINT32_MAX;
    limits.memory =
        std::max(limits.memory, std::clamp(10 * limits.memory, 10 * mainnet_memory, most_memory));
    const Outcome outcome = run_invocation(invocation, chain, names, run_uncounted);
    const bool finished = outcome.error != budget_error && !interrupt_requested;
    return {outcome.totals, limits, finished, outcome.error};
}

record::FoundCost find_cost(const Case& exhausted, const EntrySource& missing) {
    const Transaction transaction = read_transaction(exhausted.transaction);
    Chain chain{exhausted.ledger, exhausted.config, exhausted.prng_seed, missing};
    Invocation invocation{transaction.source_account,
                          transaction.host_function,
                          {transaction.resources.instructions,
                           static_cast<uint64_t>(exhausted.config.tx_memory_limit)},
                          transaction.auth};
    record::FoundCost found = find_cost(invocation, chain, {});
    if (found.error.starts_with("Error(Auth")) {
        // Its authorisations may reach only as far as it got.
        invocation.auth.reset();
        found = find_cost(invocation, chain, {});
    }
    return found;
}

}  // namespace costprof::soroban
