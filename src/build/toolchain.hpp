#pragma once

// Compiler settings for release code with debug information.

#include <map>
#include <optional>
#include <string>

#include "build/project.hpp"

namespace costprof::build {

struct Toolchain {
    /// "wasm32v1-none".
    std::string target;
    /// Cargo's environment. It requests debug information through compiler flags, because a
    /// profile's `debug` and `strip` change the symbol hashes, which decide the order of the
    /// functions.
    std::map<std::string, std::optional<std::string>> environment;
    /// The same for a debug twin, with variables.
    std::map<std::string, std::optional<std::string>> twin_environment;
};

/// A shell script for Cargo to run the compiler through. Returns `file`.
std::filesystem::path write_script(const std::filesystem::path& file, const std::string& commands);

/// Runs the project's compiler, and returns what it prints. Throws `InputError` if it fails.
std::string ask_rustc(const Project& project, std::vector<std::string> words);

/// Throws `InputError` if the project's compiler is unsuitable or lacks the target. The message
/// gives the command that fixes it.
Toolchain find_toolchain(const Project& project, Product product);

}  // namespace costprof::build
