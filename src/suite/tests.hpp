#pragma once

// The `test` command: builds a project, runs its tests, and profiles the calls that they make.

#include <functional>

#include "build/build.hpp"
#include "build/cargo_test.hpp"
#include "chain/chain.hpp"
#include "profile/metric.hpp"
#include "profile/suite.hpp"
#include "scenario/plan.hpp"
#include "symbols/store.hpp"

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

struct TestCalls {
    /// In the suite's order. Each has run once, and is named "test::swaps: pool.swap".
    std::vector<chain::ProfiledCall> calls;
    bool passed = false;
    /// Where a call differs from its test, or could not be replayed.
    std::vector<std::string> warnings;
};

/// Builds and runs the tests, but makes no profile.
TestCalls capture_calls(const Request& request, symbols::SymbolStore& store, const StopToken& stop);

}  // namespace costprof::suite
