#include "advice/advice.hpp"

#include <algorithm>

#include "advice/finders.hpp"

namespace costprof::advice {

double worth_of(const profile::Advice& advice, const profile::Savings& whole) {
    // A build that is not fit for release makes every other figure moot.
    constexpr double above_any_saving = 10;
    if (advice.kind == kinds::overflow_checks || advice.kind == kinds::debug_build)
        return above_any_saving;
    const auto share = [](uint64_t part, uint64_t all) {
        return static_cast<double>(part) / static_cast<double>(std::max<uint64_t>(all, 1));
    };
    // Memory costs no fee, and is seldom the nearest limit.
    constexpr double memory_weight = 0.1;
    return share(advice.saves.fee, whole.fee) + share(advice.saves.cpu, whole.cpu) +
           memory_weight * share(advice.saves.memory, whole.memory);
}

std::vector<profile::Advice> advise(const chain::PreparedCall& call,
                                    const profile::Resolved& resolved, const Options& options,
                                    const chain::Session& session) {
    const auto* prepared = dynamic_cast<const soroban::PreparedCase*>(&call);
    if (prepared == nullptr || resolved.symbolized.record().failure || session.stopped()) return {};
    Adviser adviser(*prepared, resolved, options.suite_stack.has_value(), session.stop);
    advise_on_build(adviser);
    advise_on_stack(adviser, options.suite_stack);
    advise_on_instances(adviser);
    advise_on_repeated_accesses(adviser);
    advise_on_rewrites(adviser);
    advise_on_lifetimes(adviser);
    advise_on_rebuilt_objects(adviser);
    advise_on_instantiations(adviser);
    std::ranges::stable_sort(adviser.found, std::greater(), [&](const profile::Advice& advice) {
        return worth_of(advice, adviser.whole());
    });
    return std::move(adviser.found);
}

}  // namespace costprof::advice
