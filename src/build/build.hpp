#pragma once

// The `build` command: a Cargo project's release code, with its symbols.

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace costprof::build {

struct Request {
    /// A package or a workspace, or a folder inside one.
    std::filesystem::path directory = ".";
    /// A `Cargo.toml` to build instead. Cargo still runs in `directory`.
    std::filesystem::path manifest;
    /// Empty: `profiler` in the project's target folder.
    std::filesystem::path out_dir;
    /// Whether contracts go through Binaryen, as in `stellar contract build`. Canisters never do.
    bool optimize = true;
    /// Whether each module gets a debug twin.
    bool twin = true;
    /// "KEY=VALUE", for each contract's `contractmetav0` section.
    std::vector<std::string> meta;
    /// Empty: the package in `directory`, else every default member that is a contract or canister.
    std::vector<std::string> packages;
    /// Each feature is enabled in the packages that define it.
    std::vector<std::string> features;
    bool all_features = false;
    bool no_default_features = false;
    /// Passed to Cargo: fail rather than change `Cargo.lock`.
    bool locked = false;
    std::string profile = "release";
};

struct Built {
    std::filesystem::path file;
    /// One line for the user: the file, the size of what ships, and whether it was optimised.
    std::string summary;
    std::vector<std::string> warnings;
};

/// Calls `done` as each module is written. Cargo's progress goes straight to standard error.
/// Throws `InputError` if a tool is missing; the message says how to install it.
void build_project(const Request& request, const std::function<void(const Built&)>& done);

}  // namespace costprof::build
