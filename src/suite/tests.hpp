#pragma once

// The `test` command: builds a project, runs its tests, and profiles the calls that they make.

#include <functional>

#include "build/build.hpp"
#include "build/cargo_test.hpp"
#include "chain/session.hpp"
#include "profile/metric.hpp"
#include "profile/suite.hpp"
#include "scenario/plan.hpp"

namespace costprof::suite {

struct Request {
    build::Request build;
    build::TestRequest tests;
    /// The limits, the protocol, the network's settings, and where to save each case.
    scenario::Options options;
    /// If set, each call's report is kept, and opens on this metric.
    std::optional<profile::Metric> pages;

    std::function<void(const build::Built&)> on_built;
    /// The calls that have been replayed, and their number in all.
    std::function<void(size_t, size_t)> on_replayed;
};

struct Profiled {
    profile::Suite suite;
    /// The profiler's own, in the project's target folder.
    std::filesystem::path folder;
};

/// A stop ends the tests, and the calls so far are still profiled. A stop during the replay ends
/// that. `next_stop` gives the token for each of the two.
Profiled profile_tests(const Request& request, const std::function<StopToken()>& next_stop);

}  // namespace costprof::suite
