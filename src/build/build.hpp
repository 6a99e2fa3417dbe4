#pragma once

// The `build` command: a Cargo project's release code, with its symbols.

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "build/project.hpp"

namespace costprof::build {

struct Built {
    /// Empty for a mock or a tool that gives no module. Its warning says so.
    std::filesystem::path file;
    /// One line for the user: the file, the size of what ships, and whether it was optimised.
    std::string summary;
    std::vector<std::string> warnings;
    /// The imported files that hold this module, or another build with the same functions.
    std::vector<std::filesystem::path> stands_for;
    std::string package;
};

/// Calls `done` as each module is written. Cargo's progress goes straight to standard error.
/// Throws `InputError` if a tool is missing; the message says how to install it.
Project build_project(const Request& request, const std::function<void(const Built&)>& done);

}  // namespace costprof::build
