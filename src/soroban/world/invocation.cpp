#include "soroban/world/invocation.hpp"

#include <algorithm>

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

}  // namespace

Outcome run_uncounted(const Case& made, const std::vector<std::string>& /*notes*/) {
    return run_case(made);
}

Outcome run_invocation(const Invocation& invocation, Chain& chain, const NameTable& names,
                       const CaseRunner& run) {
    for (uint64_t headroom = 1;; headroom *= 2) {
        const DryRunRequest request{.source_account = invocation.source_account,
                                    .host_function = invocation.host_function,
                                    .enforced_auth = invocation.auth,
                                    .limits = dry_run_limits(invocation.limits, headroom),
                                    .prng_seed = chain.prng_seed};
        Rehearsal rehearsal = rehearse(request, chain, names);
        const bool was_cut_short = rehearsal.found.exhausted();
        const std::vector<std::string> notes = std::move(rehearsal.notes);
        Outcome outcome = run(case_of(std::move(rehearsal), invocation, chain), notes);
        // Past the dry run's last step, a key or an authorisation that it never saw stops a run.
        const bool outran_it = outcome.error == "Error(Storage, ExceededLimit)" ||
                               outcome.error == "Error(Auth, InvalidAction)";
        if (!was_cut_short || !outran_it || headroom == greatest_headroom || interrupt_requested) {
            return outcome;
        }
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
