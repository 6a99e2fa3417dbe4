#pragma once

// Runs a test's call on Wasm, and checks it against the test.

#include <set>
#include <variant>

#include "chain/chain.hpp"
#include "soroban/capture/captured_call.hpp"
#include "soroban/capture/test_contracts.hpp"
#include "soroban/ledger/case.hpp"

namespace costprof::soroban {

struct ReplayedTestCall {
    /// Its name is "pool.swap".
    chain::ProfiledCall profiled;
    Case made;
    /// Empty if it is reproduced.
    std::vector<std::string> differences;
    /// The names of the mocks whose stubs are in its cost.
    std::vector<std::string> mocks;
    /// The addresses of the contracts that it both runs and has signed for by a mock.
    std::set<std::string> with_added_check;
};

/// Why a call has no profile.
enum class NotReplayed : uint8_t {
    /// The host made it while it created a contract: an asset's set-up, or a missing constructor.
    no_call,
    mock,
    /// No transaction can call `__check_auth` by itself.
    check_auth,
};

/// `options` may set the limits, the protocol and the network's settings.
std::variant<ReplayedTestCall, NotReplayed> replay_test_call(const CapturedCall& call,
                                                             const TestContracts& contracts,
                                                             const scenario::Options& options,
                                                             const chain::Session& session);

}  // namespace costprof::soroban
