#include "suite/advice.hpp"

#include <algorithm>

#include "api/profiles.hpp"
#include "profile/names.hpp"
#include "support/parallel.hpp"

namespace costprof::suite {

using profile::Figure;

void SuiteAdviser::add(const chain::ProfiledCall& profiled, const profile::SuiteCall& call) {
    for (const record::Code& code : profiled.record.codes) {
        if (!code.file.empty()) m_deepest_stack = std::max(m_deepest_stack, code.stack_used);
    }
    if (call.failed || !call.is_reproduced()) return;
    std::shared_ptr<const Kept> copy;
    for (const Figure figure : {Figure::cpu, Figure::fee}) {
        std::shared_ptr<const Kept>& kept = m_kept[{call.call, figure}];
        if (kept && kept->call[figure] >= call[figure]) continue;
        if (!copy) copy = std::make_shared<const Kept>(Kept{profiled, call});
        kept = copy;
    }
}

std::vector<profile::SuiteAdvice> SuiteAdviser::advise(symbols::SymbolStore& store,
                                                       const StopToken& stop) const {
    using Ranked = std::pair<double, profile::SuiteAdvice>;
    auto next = m_kept.begin();
    const Kept* last = nullptr;
    const auto next_call = [&]() -> std::optional<const Kept*> {
        while (next != m_kept.end() && next->second.get() == last) ++next;
        if (next == m_kept.end() || stop.stop_requested()) return std::nullopt;
        return last = next->second.get();
    };
    const auto advise_on = [&](const Kept* kept) {
        const profile::SuiteCall& call = kept->call;
        const profile::Profile profile = api::with_local_paths(
            api::advised_profile_of(kept->profiled, store, {stop}, {}, {m_deepest_stack}));
        std::vector<Ranked> found;
        for (profile::Advice advice : profile.advice) {
            const std::string place = location_text(profile, std::exchange(advice.line, {}).at);
            const double worth = advice::worth_of(
                advice, {call[Figure::cpu], call[Figure::memory], call[Figure::fee]});
            found.push_back({worth, {std::move(advice), place, call.call, call.test}});
        }
        return found;
    };
    std::vector<Ranked> all;
    map_in_order(next_call, advise_on, [&](std::vector<Ranked> found) {
        std::ranges::move(found, std::back_inserter(all));
    });
    std::ranges::stable_sort(all, std::greater(), &Ranked::first);

    std::vector<profile::SuiteAdvice> best;
    for (auto& [worth, found] : all) {
        const auto is_same = [&found](const profile::SuiteAdvice& known) {
            return known.advice.kind == found.advice.kind && known.place == found.place;
        };
        if (std::ranges::none_of(best, is_same)) best.push_back(std::move(found));
    }
    return best;
}

}  // namespace costprof::suite
