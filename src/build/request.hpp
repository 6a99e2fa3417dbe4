#pragma once

#include <filesystem>
#include <map>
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
    /// Build what the packages' tests need: their contracts, if any, and the modules that they
    /// import.
    bool for_tests = false;
    /// More variables for Cargo.
    std::map<std::string, std::string> environment;
};

}  // namespace costprof::build
