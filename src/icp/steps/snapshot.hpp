#pragma once

// The folder that `dfx canister snapshot download` writes.

#include <filesystem>

#include "icp/state/canister.hpp"
#include "icp/steps/input_files.hpp"

namespace costprof::icp {

/// Throws `InputError` if the folder is not a snapshot.
std::filesystem::path snapshot_module(const std::filesystem::path& folder, InputFiles& files);

/// Gives an empty canister `code` and the snapshot's state, and returns the snapshot's time in
/// nanoseconds. `code` may differ from the snapshot's module only in its custom sections.
uint64_t restore_snapshot(const std::filesystem::path& folder, Canister& canister,
                          std::shared_ptr<const Code> code, InputFiles& files);

}  // namespace costprof::icp
