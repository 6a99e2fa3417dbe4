#include "api/profiles.hpp"

#include "report/report.hpp"
#include "support/text.hpp"
#include "symbols/matching/builds.hpp"
#include "twin/twins.hpp"

namespace costprof::api {

profile::Profile profile_of(const chain::ProfiledCall& call, symbols::SymbolStore& store,
                            const chain::Session& session, const profile::BuildOptions& options) {
    return profile::build(twin::with_twins(call, store, session), call.name, store, options);
}

profile::Profile with_local_paths(profile::Profile profile) {
    for (profile::SourceFile& file : profile.files) {
        if (!file.found_at.empty()) file.path = symbols::as_typed(file.found_at).string();
    }
    return profile;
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
