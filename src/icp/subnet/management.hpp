#pragma once

// The management canister's operations. They take no files and no plan, so that a canister's
// request can use them as a step does.

#include "icp/system/execution.hpp"

namespace costprof::icp {

constexpr std::string_view init_hook = "canister_init";
constexpr std::string_view post_upgrade_hook = "canister_post_upgrade";

/// Adds a canister with no code. Throws `InputError` if the id is taken.
Canister& create_canister(Subnet& subnet, const std::string& name, const Principal& id,
                          CanisterSettings settings);

void update_settings(Canister& canister, CanisterSettings settings);

struct InstallRequest {
    Principal sender;
    std::shared_ptr<const Code> code;
    std::string_view hook = init_hook;
    ByteView argument;
};

/// Runs the old code's `canister_pre_upgrade`, if any, then the new code's start function and
/// hook. A trap in any of them undoes all three. The response is an empty reply or a reject.
Response install_code(Subnet& subnet, Meter& meter, Canister& canister,
                      const InstallRequest& request);

/// Answers a canister's call to the management canister. Only `raw_rand` is implemented; any
/// other method gives `nullopt`.
std::optional<Response> management_response(Subnet& subnet, const Request& request);

}  // namespace costprof::icp
