#pragma once

#include <functional>
#include <map>
#include <ranges>
#include <set>
#include <string>
#include <utility>

#include "icp/state/canister.hpp"
#include "icp/state/message.hpp"
#include "icp/state/prices.hpp"

namespace costprof::icp {

constexpr uint64_t nanoseconds_per_second = 1'000'000'000;

struct ScriptedAnswer {
    /// For an HTTP outcall: what its URL starts with.
    std::string url;
    Response response;
};

/// Code that a canister installs, and a name for a canister that runs it, which may be empty.
struct NamedCode {
    std::shared_ptr<const Code> code;
    std::string name;
};

/// The state that persists between a plan's steps.
struct Subnet {
    Names names;
    std::map<Principal, Canister> canisters;
    /// The scenario's scripted responses, by callee and method, oldest first.
    std::map<std::pair<Principal, std::string>, std::vector<ScriptedAnswer>> answers;
    /// In nanoseconds since 1970. It moves only when the plan says so.
    uint64_t time = 0;
    Prices prices = prices_on("");
    uint64_t random_draws = 0;
    /// The canisters that calls have created, and that have had no code to be named after.
    std::set<Principal> unnamed;
    /// The hashes of the modules that have been installed.
    std::set<std::string> compiled;
    /// Loads a module that a call installs. `sender` is null for a user. Throws `InputError`.
    std::function<NamedCode(std::shared_ptr<const Bytes> module, const Canister* sender)> load;

    /// Null if there is none, or it was deleted.
    Canister* find(const Principal& id) {
        const auto found = canisters.find(id);
        const bool exists = found != canisters.end() && found->second.status != Status::deleted;
        return exists ? &found->second : nullptr;
    }

    /// The newest that fits; null if there is none.
    [[nodiscard]] const Response* answer_to(const Request& request,
                                            std::string_view url = {}) const {
        const auto found = answers.find({request.callee, request.method});
        if (found == answers.end()) return nullptr;
        for (const auto& answer : found->second | std::views::reverse) {
            if (url.starts_with(answer.url)) return &answer.response;
        }
        return nullptr;
    }
};

}  // namespace costprof::icp
