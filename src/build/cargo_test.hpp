#pragma once

// Runs `cargo test` with the probe, which leaves a log of each test's contract calls.

#include <filesystem>
#include <functional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "build/project.hpp"
#include "support/stop.hpp"

namespace costprof::build {

struct TestRequest {
    /// For `cargo test`, as the user typed them.
    std::vector<std::string> arguments;
    /// This program.
    std::filesystem::path profiler;
    /// The calls that are kept of one test.
    uint32_t most_calls = 1000;
    /// The tests are ended if they print nothing for this many seconds.
    double timeout = 300;
    /// Gets the tests' own output as it comes.
    std::function<void(std::string_view)> print;
};

struct TestRun {
    enum class End : uint8_t { whole, aborted, hung, interrupted };

    End end = End::whole;
    bool passed = false;
    /// The tests that ended, and the names of those that failed.
    uint64_t tests = 0;
    std::set<std::string> failed;
};

/// The logs go into the folder `capture`. Throws `InputError` if the tests do not compile.
TestRun run_cargo_test(const Request& request, const Project& project, const TestRequest& tests,
                       const std::filesystem::path& capture, const StopToken& stop);

/// One test, as the probe found it running.
struct TestProgram {
    std::string test;
    std::string package;
    std::filesystem::path program;
    std::filesystem::path directory;
};

/// Runs a test again, silently, with a fresh seed for each call's random numbers. Returns whether
/// it passed.
bool run_reseeded(const TestProgram& test, const TestRequest& tests,
                  const std::filesystem::path& capture, const StopToken& stop);

/// The packages that `-p` and `--package` name among Cargo's arguments.
std::vector<std::string> packages_in(const std::vector<std::string>& arguments);

}  // namespace costprof::build
