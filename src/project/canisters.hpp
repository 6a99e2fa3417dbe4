#pragma once

// The canisters that an `icp.yaml` or a `dfx.json` describes.

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "project/config.hpp"
#include "scenario/plan.hpp"

namespace costprof::project {

struct Canister {
    /// Its file is the one that the project's tool built, if there is one.
    scenario::ModuleFile module;
    /// For a Rust canister: the folder in which Cargo runs, its package, and its target if named.
    std::filesystem::path cargo_folder;
    std::string package;
    std::string target;
    /// It serves files or belongs to another project, so nobody misses its module.
    bool is_foreign = false;
};

struct Canisters {
    std::vector<Canister> list;
    /// "icp" or "dfx".
    std::string tool;
};

/// For the environment in `$ICP_ENVIRONMENT`, else `local`.
Canisters read_icp_yaml(const std::filesystem::path& file);
/// For the network in `$DFX_NETWORK`, else `local`.
Canisters read_dfx_json(const std::filesystem::path& file);

/// `wasm_memory_limit` and `log_visibility`, which both tools write alike.
void read_common_settings(const Config& settings, scenario::CanisterOptions& options);

/// The first that exists; empty if none does.
std::filesystem::path first_file(const std::vector<std::filesystem::path>& candidates);

}  // namespace costprof::project
