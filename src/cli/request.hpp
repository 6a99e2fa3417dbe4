#pragma once

// What a command line asks for.

#include <filesystem>
#include <string>
#include <vector>

#include "build/cargo_test.hpp"
#include "build/request.hpp"
#include "profile/metric.hpp"
#include "scenario/flags.hpp"

namespace costprof::cli {

constexpr const char* program_name = "soroban-cost-profiler";

enum class ExitStatus : uint8_t { done = 0, call_or_gate_failed = 1, could_not_run = 2 };

enum class Task : uint8_t {
    print,
    profile,
    replay,
    inspect,
    build,
    report,
    compare,
    test,
    bench,
    debug
};

struct OutputFlags {
    std::vector<std::string> paths;
    std::string format;
    std::optional<profile::Metric> metric;
    bool verbose = false;
    bool quiet = false;
};

struct SymbolFlags {
    bool all_frames = false;
    std::vector<std::filesystem::path> debug_builds;
    std::vector<std::filesystem::path> source_roots;
};

struct Request {
    Task task = Task::profile;
    /// For `Task::print`: help, the version, the manual page or completions.
    std::string text;
    /// The file or folder that a subcommand reads, and for `compare` the newer one.
    std::filesystem::path input;
    std::filesystem::path newer_input;

    scenario::Flags flags;
    /// The flags given that mean something on one chain only.
    std::vector<std::string> soroban_flags;
    std::vector<std::string> icp_flags;
    std::filesystem::path project;
    /// For `bench`: what a benchmark's name must contain.
    std::string pattern;
    bool find_cost = false;
    std::string transaction;
    bool resimulate = false;

    SymbolFlags symbols;
    OutputFlags output;
    std::vector<std::string> gates;
    std::filesystem::path baseline;
    std::filesystem::path save_baseline;
    std::filesystem::path save_snapshot;
    build::Request build;
    build::TestRequest tests;
};

}  // namespace costprof::cli
