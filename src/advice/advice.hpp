#pragma once

// Finds what to change in a Soroban contract, and measures what that saves. See docs/advice.md.

#include <optional>

#include "chain/prepared_call.hpp"
#include "profile/build.hpp"

namespace costprof::advice {

struct Options {
    /// The deepest stack of a whole suite, which the advised size must hold.
    std::optional<uint64_t> suite_stack;
};

/// The best first. There is none for a call that failed, or for a canister.
std::vector<profile::Advice> advise(const chain::PreparedCall& call,
                                    const profile::Resolved& resolved, const Options& options,
                                    const chain::Session& session);

/// For ranking, across calls too: the shares of its call that it saves.
double worth_of(const profile::Advice& advice, const profile::Savings& whole);

}  // namespace costprof::advice
