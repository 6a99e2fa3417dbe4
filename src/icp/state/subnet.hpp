#pragma once

#include <map>
#include <string>
#include <utility>

#include "icp/state/canister.hpp"
#include "icp/state/message.hpp"

namespace costprof::icp {

constexpr uint64_t nanoseconds_per_second = 1'000'000'000;

/// The state that persists between a plan's steps.
struct Subnet {
    Names names;
    std::map<Principal, Canister> canisters;
    /// The scenario's scripted responses, by callee and method.
    std::map<std::pair<Principal, std::string>, Response> answers;
    /// In nanoseconds since 1970. It moves only when the plan says so.
    uint64_t time = 0;
    uint64_t random_draws = 0;
};

}  // namespace costprof::icp
