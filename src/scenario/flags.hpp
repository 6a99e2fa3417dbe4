#pragma once

// The command line's flags become a plan.

#include <filesystem>
#include <string>
#include <vector>

#include "scenario/plan.hpp"

namespace costprof::scenario {

/// Each as it was typed.
struct ModuleFlags {
    std::vector<std::string> wasm;
    std::vector<std::string> extra_wasm;
    std::vector<std::filesystem::path> wasm_dirs;
    std::vector<std::string> init;
    std::vector<std::string> did;
};

struct Flags {
    ModuleFlags modules;
    std::filesystem::path scenario;
    std::vector<std::string> before;
    std::string id;
    std::string function;
    /// All that follows `--`.
    std::vector<std::string> arguments;
    Options options;
};

/// Those of `--wasm` come first; a folder's are in the order of their names.
std::vector<ModuleFile> modules_from(const ModuleFlags& flags);

/// The scenario's steps, then each `--before`, then the call if one is named.
Plan plan_from(const Flags& flags);

/// The names that the plan's steps will be profiled under, in order.
std::vector<std::string> profile_names(const Plan& plan);

}  // namespace costprof::scenario
