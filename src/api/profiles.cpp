#include "api/profiles.hpp"

#include <algorithm>

#include "report/report.hpp"
#include "support/error.hpp"
#include "support/text.hpp"
#include "symbols/matching/builds.hpp"
#include "twin/twins.hpp"

namespace costprof::api {
namespace {

/// Without what people leave out or add: spaces, quotes, and the marks that group digits.
std::string bare_text(std::string text) {
    std::erase_if(text, [](char letter) {
        return std::string_view(" \t\r\n\"_").find(letter) != std::string_view::npos;
    });
    return text;
}

/// The whole label, or some of its words in a row: "Overflow", "Contract #3".
bool is_part_of_label(std::string expected, std::string label) {
    for (std::string* text : {&expected, &label}) {
        std::erase_if(*text,
                      [](char letter) { return letter == '[' || letter == ']' || letter == ':'; });
        *text = fmt::format(" {} ", trim(*text));
    }
    return label.find(expected) != std::string::npos;
}

/// A call that only our default ceiling stopped would go on further on the network.
void try_network_limit(const chain::ProfiledCall& call, profile::Profile& profile,
                       const chain::Session& session) {
    record::Facts& facts = profile.facts;
    const auto cpu = std::ranges::find(facts.resources, "cpu", &record::Resource::key);
    if (!profile.failure || profile.failure->limit != "cpu" || !facts.default_ceiling ||
        cpu == facts.resources.end() || cpu->limit <= facts.limits.cpu || session.stopped()) {
        return;
    }
    const record::FoundCost found = chain::cost_under(
        *call.call, {std::min<uint64_t>(cpu->limit, UINT32_MAX), facts.limits.memory}, session);
    if (!session.stopped()) facts.under_network_limit = found;
}

}  // namespace

profile::Profile profile_of(const chain::ProfiledCall& call, symbols::SymbolStore& store,
                            const chain::Session& session, const profile::BuildOptions& options) {
    return profile::build(twin::with_twins(call, store, session), call.name, store, options);
}

profile::Profile advised_profile_of(const chain::ProfiledCall& call, symbols::SymbolStore& store,
                                    const chain::Session& session, profile::BuildOptions options,
                                    const advice::Options& advice) {
    if (!call.call || call.name.empty()) return profile_of(call, store, session, options);
    options.advise = [&](const profile::Resolved& resolved) {
        return advice::advise(*call.call, resolved, advice, session);
    };
    profile::Profile profile = profile_of(call, store, session, options);
    try_network_limit(call, profile, session);
    return profile;
}

profile::Profile with_local_paths(profile::Profile profile) {
    for (profile::SourceFile& file : profile.files) {
        if (!file.found_at.empty()) file.path = symbols::as_typed(file.found_at).string();
    }
    return profile;
}

bool meets_expectation(const chain::ProfiledCall& call, profile::Profile& profile) {
    const auto& failure = call.record.failure;
    if (!call.expected || (failure && failure->kind == record::FailureKind::interrupted))
        return !profile.failure;
    const std::string result = profile.facts.result.value_or("");
    if (profile.failure ? is_part_of_label(*call.expected, profile.failure->label)
                        : bare_text(*call.expected) == bare_text(result)) {
        return true;
    }
    const std::string miss = printable(fmt::format(
        "{}: it expects {}, but {} {}", call.origin, *call.expected, profile.facts.call,
        profile.failure ? "failed with " + profile.failure->label : "returned " + result));
    if (call.name.empty()) {
        throw InputError(
            "{}{}", miss,
            profile.failure ? "\n\n" + report::failure_text(with_local_paths(profile)) : "");
    }
    profile.facts.warnings.push_back(miss);
    return false;
}

std::string explain_failure(const chain::ProfiledCall& call, symbols::SymbolStore& store,
                            const StopToken& stop, const profile::BuildOptions& options) {
    profile::Profile profile = with_local_paths(profile_of(call, store, {stop}, options));
    // The error has the replica's text already, and advice on limits is for profiled calls.
    profile.facts.replica.reset();
    profile.facts.default_ceiling = false;
    if (profile.failure && profile.facts.platform == record::Platform::icp)
        profile.failure->error.clear();
    return std::string(trim(report::failure_text(profile)));
}

}  // namespace costprof::api
