#pragma once

#include "icp/system/execution.hpp"

namespace costprof::icp {

constexpr std::string_view init_hook = "canister_init";
constexpr std::string_view post_upgrade_hook = "canister_post_upgrade";

/// Runs the old code's `canister_pre_upgrade`, if there is old code, then the new code's start
/// function and `hook`. All of it takes effect or none. The response is an empty reply or a reject.
Response install_code(Subnet& subnet, Meter& meter, Canister& canister,
                      std::shared_ptr<const Code> code, std::string_view hook, ByteView argument);

}  // namespace costprof::icp
