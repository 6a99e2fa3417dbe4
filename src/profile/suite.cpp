#include "profile/suite.hpp"

#include <algorithm>

#include "profile/names.hpp"

namespace costprof::profile {

Figures figures_of(const Profile& profile) {
    Figures figures;
    std::ranges::transform(all_figures, figures.begin(),
                           [&](Figure figure) { return figure_of(profile, figure); });
    return figures;
}

SuiteCall suite_call(const Profile& profile, std::string call) {
    SuiteCall made{.call = std::move(call),
                   .outcome = profile.facts.result.value_or(""),
                   .figures = figures_of(profile)};
    for (const record::Resource& resource : profile.facts.resources)
        made.used.push_back(resource.used);
    if (const auto& failure = profile.failure) {
        made.failed = true;
        made.outcome = failure->label;
        made.message = failure->message;
        if (failure->culprit)
            made.place = location_text(profile, failure->backtrace[*failure->culprit].at);
    }
    return made;
}

uint64_t CoveredFile::lines_run() const {
    return static_cast<uint64_t>(
        std::ranges::count_if(runs, [](const auto& line) { return line.second != 0; }));
}

std::array<uint64_t, 3> FunctionCalls::spread(Figure figure) const {
    std::vector<uint64_t> amounts;
    amounts.reserve(calls.size());
    for (const SuiteCall* one : calls) amounts.push_back((*one)[figure]);
    std::ranges::sort(amounts);
    return {amounts.front(), amounts[(amounts.size() - 1) / 2], amounts.back()};
}

uint64_t FunctionCalls::most_used(size_t limit) const {
    uint64_t most = 0;
    for (const SuiteCall* one : calls) most = std::max(most, one->used.at(limit));
    return most;
}

std::vector<FunctionCalls> calls_by_function(const Suite& suite) {
    std::map<std::string, std::vector<const SuiteCall*>> by_name;
    for (const SuiteCall& call : suite.calls) by_name[call.call].push_back(&call);
    std::vector<FunctionCalls> functions;
    functions.reserve(by_name.size());
    for (auto& [name, calls] : by_name) functions.push_back({name, std::move(calls)});
    return functions;
}

}  // namespace costprof::profile
