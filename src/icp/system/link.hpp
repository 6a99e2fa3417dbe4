#pragma once

// The System API: the functions that a canister imports from `ic0`.

#include <memory>

#include "icp/state/canister.hpp"

namespace costprof::icp::ic0 {

/// Throws `InputError` for an import that the replica does not have, or not with that type.
void check_imports(const wasm::Module& module);

/// A new instance of `code`, whose system calls go to the message that `canister` is running.
/// Its start function has not run.
std::unique_ptr<engine::Instance> instantiate(const Code& code, Canister& canister);

}  // namespace costprof::icp::ic0
