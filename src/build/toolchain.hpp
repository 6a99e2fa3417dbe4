#pragma once

// How the compiler is asked for release code with debug information.

#include <map>
#include <optional>
#include <string>

#include "build/project.hpp"

namespace costprof::build {

struct Toolchain {
    /// "wasm32v1-none".
    std::string target;
    /// For Cargo. Debug information is asked for by flags, because a profile's `debug` and `strip`
    /// go into the symbols' hashes, and those decide the order of the functions.
    std::map<std::string, std::optional<std::string>> environment;
};

/// Throws `InputError`, with the command to run, if the project's compiler will not do or lacks
/// the target.
Toolchain find_toolchain(const Project& project, Product product);

}  // namespace costprof::build
