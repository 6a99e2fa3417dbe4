#pragma once

// What every front end does with a call that has run.

#include <string>

#include "advice/advice.hpp"
#include "chain/chain.hpp"
#include "profile/build.hpp"

namespace costprof::api {

/// Runs the call's debug twins, and builds its profile.
profile::Profile profile_of(const chain::ProfiledCall& call, symbols::SymbolStore& store,
                            const chain::Session& session,
                            const profile::BuildOptions& options = {});

/// The same, with advice, for which the call is run several times more.
profile::Profile advised_profile_of(const chain::ProfiledCall& call, symbols::SymbolStore& store,
                                    const chain::Session& session,
                                    profile::BuildOptions options = {},
                                    const advice::Options& advice = {});

/// Has each source file's path as it opens from the working directory, if the file was found.
profile::Profile with_local_paths(profile::Profile profile);

/// Whether the call ended as its scenario expects, or else succeeded. A miss is added to the
/// profile's warnings; for a set-up call it is an `InputError`.
bool meets_expectation(const chain::ProfiledCall& call, profile::Profile& profile);

/// For `Session::explain_failure`.
std::string explain_failure(const chain::ProfiledCall& call, symbols::SymbolStore& store,
                            const StopToken& stop, const profile::BuildOptions& options = {});

}  // namespace costprof::api
