#pragma once

// A contract may import another's module with `contractimport!`, from a path in the target folder.
// Cargo knows nothing of that dependency.

#include <map>
#include <string>
#include <vector>

#include "build/project.hpp"

namespace costprof::build {

struct Members {
    std::filesystem::path workspace;
    /// Those that make a module, by the stem of its file.
    std::map<std::string, Package> packages;
};

/// The `wanted` packages, each after those that it imports. A member that is not wanted is added
/// if a file that is imported from it is missing.
std::vector<Package> in_import_order(const std::vector<Package>& wanted, const Members& members);

/// Has the project build every module that the tests in these packages' folders import.
void add_test_imports(const std::vector<std::filesystem::path>& folders, const Members& members,
                      Project& project);

/// A line for each of the files that does not exist, to end an error with.
std::string missing_imports(const std::vector<std::filesystem::path>& files);

/// The Cargo project whose target folder holds the file; empty if there is none.
std::filesystem::path project_that_builds(const std::filesystem::path& file);

/// "pool", for "target/wasm32v1-none/release/pool.optimized.wasm".
std::string module_stem(const std::filesystem::path& file);

}  // namespace costprof::build
