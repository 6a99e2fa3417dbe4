#pragma once

// Profiles cases, and fails the test wherever one differs from the reference or does not add up.

#include <span>
#include <string>
#include <vector>

#include "soroban/host/run.hpp"

namespace costprof::testing {

struct Recorded {
    soroban::Outcome outcome;
    record::Record record;

    /// Names from the root down, joined by `;`. A Wasm function is "contract#index".
    [[nodiscard]] std::string path(record::NodeId node) const;
    [[nodiscard]] std::vector<std::string> paths() const;
    /// The one node with that path; throws if there is none.
    [[nodiscard]] const record::Node& at(const std::string& wanted) const;
    [[nodiscard]] std::string stack_of(const record::Failure& failure) const;
};

/// Checks only that self costs sum to the totals.
Recorded profile(const soroban::Case& run, const soroban::Names& names = {}, bool trace = false,
                 const chain::Session& session = {});

std::vector<Recorded> profile_exactly(std::span<const soroban::Case> cases,
                                      const soroban::Names& names = {});
Recorded profile_exactly(const soroban::Case& run, const soroban::Names& names = {});

}  // namespace costprof::testing
