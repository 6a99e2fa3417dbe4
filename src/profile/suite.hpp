#pragma once

// The calls of a test suite. Their whole profiles would not fit in memory, so each keeps its
// figures.

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "profile/gate.hpp"
#include "profile/metric.hpp"
#include "profile/profile.hpp"
#include "record/benchmark.hpp"

namespace costprof::profile {

/// Indexed by `Figure`.
using Figures = std::array<std::optional<uint64_t>, all_figures.size()>;

Figures figures_of(const Profile& profile);

struct SuiteCall {
    /// Both are empty for a scenario's call.
    std::string package;
    std::string test;
    /// "pool.swap".
    std::string call;
    bool failed = false;
    /// The result as text, or the failure's label.
    std::string outcome;
    /// A failure's message, and its place.
    std::string message;
    std::string place;
    Figures figures;
    /// Against each of the suite's `limits`.
    std::vector<uint64_t> used;
    /// What the Wasm did that the test did not see; empty if it is reproduced.
    std::vector<std::string> differences;
    /// Why the network would refuse it, though it passes in the test.
    std::vector<std::string> excesses;
    /// The mocks whose stubs are in its figures, and the addresses that a stand-in signed for.
    std::vector<std::string> mocks;
    std::vector<std::string> stand_ins;
    /// Its report among the suite's `pages`, if those are kept.
    size_t page = 0;
    /// For a benchmark: what it measured unless it failed, and what canbench recorded, if anything.
    std::optional<record::BenchmarkResult> canbench;
    std::optional<record::BenchmarkResult> recorded;

    [[nodiscard]] bool is_reproduced() const { return differences.empty(); }
    [[nodiscard]] uint64_t operator[](Figure figure) const {
        return figures.at(static_cast<size_t>(figure)).value_or(0);
    }
};

/// Has all that one profile tells.
SuiteCall suite_call(const Profile& profile, std::string call);

struct FailedTest {
    std::string package;
    std::string test;
    /// How its last call ended, and a command that profiles that call. Empty if it made none.
    std::string last_call;
    std::string command;
};

struct SuiteAdvice {
    /// Its `line` is not set, since the suite has no files of that call.
    Advice advice;
    /// "src/pool.rs:88", or empty.
    std::string place;
    /// The call that it saves that much on.
    std::string call;
    std::string test;
};

struct CoveredFile {
    /// As it opens from the working directory.
    std::string path;
    /// How often each line with code ran.
    std::map<uint32_t, uint64_t> runs;
    /// What each line cost in all calls, with all that it called.
    std::map<uint32_t, Amounts> costs;

    [[nodiscard]] uint64_t lines_run() const;
};

struct Benchmarks {
    /// The name of the file that they are compared with; empty if there is none.
    std::string results_file;
};

struct Suite {
    /// Set if its tests are benchmarks, each with one call.
    std::optional<Benchmarks> benchmarks;
    /// In the order of their tests' names, then of time.
    std::vector<SuiteCall> calls;
    /// The network's. Their `used` is 0.
    std::vector<record::Resource> limits;
    uint64_t tests = 0;
    bool passed = true;
    /// Whether every test that was asked for ran to its end, and every call was replayed.
    bool is_whole = true;
    std::vector<FailedTest> failed_tests;
    /// What has no profile, and why: a sentence each.
    std::vector<std::string> not_profiled;
    std::vector<std::string> warnings;
    std::vector<CoveredFile> coverage;
    /// The best first.
    std::vector<SuiteAdvice> advice;
    /// All calls as one.
    Profile merged;
    /// Each call's report, packed for the suite's. Equal ones are kept once.
    std::vector<std::string> pages;
};

/// The calls of one contract's function.
struct FunctionCalls {
    std::string call;
    std::vector<const SuiteCall*> calls;

    /// The least, the median and the most.
    [[nodiscard]] std::array<uint64_t, 3> spread(Figure figure) const;
    [[nodiscard]] uint64_t most_used(size_t limit) const;
};

/// By name.
std::vector<FunctionCalls> calls_by_function(const Suite& suite);

/// docs/test.md lists the keys.
std::string to_json(const Suite& suite);
/// Only the calls, with their figures and outcomes. Nothing if the text is no saved suite.
std::optional<Suite> suite_from_json(std::string_view text, std::string_view origin);

}  // namespace costprof::profile
