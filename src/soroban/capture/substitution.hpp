#pragma once

// A test's ledger with Wasm in place of each native contract that a call reaches, and the
// profiler's build in place of each module that the test imports from the project's own.

#include <set>
#include <utility>

#include "soroban/capture/captured_call.hpp"
#include "soroban/capture/test_contracts.hpp"
#include "soroban/spec/names.hpp"

namespace costprof::soroban {

/// The name of a mock starts with this.
constexpr std::string_view mock_prefix = "mock:";

struct Substitution {
    Ledger ledger;
    /// A module's first instance has its name, and the next are "pool#2", "pool#3".
    Names names;
    /// The oldest protocol that the modules run on.
    uint32_t protocol = 0;
    /// By strkey: the contracts that were native, and those of them that are mocks.
    std::set<std::string> replaced;
    std::set<std::string> mocks;
    /// Code hashes and contract ids that are not the test's: the test's, then the replay's.
    std::vector<std::pair<Hash, Hash>> aliases;

    /// XDR with each of those replaced by the other.
    [[nodiscard]] Bytes for_replay(Bytes xdr) const;
    [[nodiscard]] Bytes as_in_test(Bytes xdr) const;
};

Substitution substitute(const CapturedCall& call, const TestContracts& contracts);

}  // namespace costprof::soroban
