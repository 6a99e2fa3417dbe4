#pragma once

// Creating a canister and changing its code, for a plan's steps and the management canister alike.

#include "icp/system/execution.hpp"

namespace costprof::icp {

constexpr std::string_view init_hook = "canister_init";
constexpr std::string_view post_upgrade_hook = "canister_post_upgrade";

/// Adds a canister with no code. Throws `InputError` if the id is taken.
Canister& create_canister(Subnet& subnet, const std::string& name, const Principal& id,
                          CanisterSettings settings);

/// Why a replica would refuse them; empty if it would not.
std::string settings_problem(const CanisterSettings& settings);

/// An upgrade's `wasm_memory_persistence`.
enum class HeapPersistence : uint8_t { unspecified, keep, replace };

struct InstallRequest {
    Principal sender;
    std::shared_ptr<const Code> code;
    std::string_view hook = init_hook;
    ByteView argument;
    HeapPersistence heap = HeapPersistence::unspecified;
    bool skips_pre_upgrade = false;
    /// The `call_perform` that asked for it, if one did.
    record::StackFrame site;
};

/// An upgrade runs the old code's `canister_pre_upgrade`; a reinstall starts from empty stable
/// memory. Then the new code's start function and hook run. A trap in any of them undoes it all.
/// The response is an empty reply or a reject.
Response install_code(Subnet& subnet, Meter& meter, Canister& canister,
                      const InstallRequest& request);

}  // namespace costprof::icp
