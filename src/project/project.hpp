#pragma once

// `--project`: the canisters of an `icp.yaml` or a `dfx.json`, ready for a plan.

#include <functional>

#include "build/build.hpp"
#include "scenario/flags.hpp"

namespace costprof::project {

/// `path` is the file or its folder. A Rust canister that the project's tool has not built is built
/// now. Any other that lacks a module keeps its name and its id, and the returned warnings say so.
std::vector<std::string> add_project(const std::filesystem::path& path, scenario::Flags& flags,
                                     const std::function<void(const build::Built&)>& on_built);

}  // namespace costprof::project
