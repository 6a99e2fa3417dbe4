#pragma once

// Builds a plan from command-line flags.

#include <filesystem>
#include <string>
#include <vector>

#include "scenario/plan.hpp"

namespace costprof::scenario {

/// The flags' values, as typed.
struct ModuleFlags {
    std::vector<std::string> wasm;
    std::vector<std::string> extra_wasm;
    std::vector<std::filesystem::path> wasm_dirs;
    std::vector<std::string> init;
    std::vector<std::string> did;
    /// A project's canisters. A module of the same name takes the place of one's file.
    std::vector<ModuleFile> of_project;
};

struct Flags {
    ModuleFlags modules;
    std::filesystem::path scenario;
    std::vector<std::string> before;
    std::string id;
    std::string function;
    /// The words after `--`.
    std::vector<std::string> arguments;
    /// Attached to that call.
    uint64_t cycles = 0;
    Options options;
};

/// Modules from `--wasm` come first. Those from a folder are sorted by name. If two folders have
/// different modules of one name, the first is taken, and `warnings` gets a line.
std::vector<ModuleFile> modules_from(const ModuleFlags& flags,
                                     std::vector<std::string>* warnings = nullptr);

/// The scenario's steps, then each `--before`, then the call if one is named.
Plan plan_from(const Flags& flags);

/// The names that the plan's steps will be profiled under, in order.
std::vector<std::string> profile_names(const Plan& plan);

}  // namespace costprof::scenario
