#pragma once

// Calls the contracts in the folder beside this file, as `build-contracts` builds them.

#include <gmock/gmock.h>

#include <map>
#include <string>
#include <vector>

#include "testing/profiled.hpp"

namespace costprof::testing {

using Words = std::vector<std::string>;

std::filesystem::path built(std::string_view file);

/// Splits at spaces.
Words words(std::string_view text);

class TwinTest : public ::testing::Test {
protected:
    /// Copies a module into the test's folder under a name of its own, and its twin if wanted.
    std::string add(const std::string& contract, bool with_twin = true,
                    const std::string& name = "");
    /// Each word of `contracts` is added with its twin, and the first is called.
    Profiled call(std::string_view contracts, std::string_view call, Words flags = {});
    /// The same with no twin to be found.
    Profiled call_without_twins(std::string_view contracts, std::string_view call,
                                Words flags = {});
    /// Runs in the test's folder.
    Profiled profile(Words arguments);

    TempDir folder;

private:
    Profiled call_added(std::string_view contracts, std::string_view call, Words flags,
                        bool with_twins);
};

/// The source line, without its indentation.
std::string source_at(const Profiled& run, profile::Location at);
/// "pay: TokenClient::new(..." for each frame with a line, innermost first.
Words backtrace_of(const Profiled& run);
/// The message and the details, a line each.
std::string cause_of(const Profiled& run);
/// The values of a frame's variables, by name.
std::map<std::string, std::string> values_of(const profile::BacktraceFrame& frame);

}  // namespace costprof::testing
