#pragma once

// Replays the calls of all tests, on every core.

#include <filesystem>
#include <map>
#include <vector>

#include "profile/merge.hpp"
#include "soroban/capture/log_reader.hpp"
#include "soroban/capture/test_contracts.hpp"
#include "suite/tests.hpp"
#include "symbols/store.hpp"

namespace costprof::suite {

struct Replay {
    const Request& request;
    const soroban::TestContracts& contracts;
    symbols::SymbolStore& store;
    /// The logs of the tests that failed, each with its place in the suite's list.
    std::map<const soroban::TestLog*, size_t> failed;
    /// Where the modules are, and where the last call of each such test is saved.
    std::filesystem::path modules;
    std::filesystem::path failed_cases;
    StopToken stop;
};

/// Adds the calls to `suite` and to `merged`, and says what it had to leave out.
void replay_calls(const Replay& replay, const std::vector<soroban::TestLog>& logs,
                  profile::Suite& suite, profile::ProfileMerger& merged);

/// Runs each call once, on this thread, and keeps it.
TestCalls keep_calls(const Request& request, const soroban::TestContracts& contracts,
                     const std::vector<soroban::TestLog>& logs, const StopToken& stop);

}  // namespace costprof::suite
