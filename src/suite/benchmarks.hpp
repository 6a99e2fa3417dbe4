#pragma once

// The `bench` command: builds a canbench project, and profiles each of its benchmarks.

#include "suite/tests.hpp"

namespace costprof::suite {

struct BenchRequest {
    std::filesystem::path directory;
    /// Only the benchmarks whose names contain it are run.
    std::string pattern;
    /// The instruction limit and the prices.
    scenario::Options options;
    std::vector<std::filesystem::path> debug_builds;
    bool all_frames = false;
    /// If set, each benchmark's report is kept, and opens on this metric.
    std::optional<profile::Metric> pages;
    /// The benchmarks that have run, and their number in all.
    std::function<void(size_t, size_t)> on_run;
};

/// `next_stop` gives the token that ends the benchmarks, once the build is done.
Profiled profile_benchmarks(const BenchRequest& request,
                            const std::function<StopToken()>& next_stop);

}  // namespace costprof::suite
