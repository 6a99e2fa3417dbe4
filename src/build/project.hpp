#pragma once

// What Cargo says about a project.

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "build/request.hpp"
#include "support/process.hpp"

namespace costprof::build {

enum class Product : uint8_t { contract, canister };

struct Package {
    std::string name;
    std::filesystem::path manifest;
    Product product = Product::contract;
    /// The requested features that this package defines.
    std::vector<std::string> features;
    /// The files that other packages import this one's module from.
    std::vector<std::filesystem::path> imported_as;
    /// The files that it imports, and that no member of its workspace builds.
    std::vector<std::filesystem::path> foreign_imports;
    /// A canister's `bin` targets, if it has no `cdylib`.
    std::vector<std::string> bins;
};

struct Project {
    /// Where Cargo runs, which decides its configuration and toolchain.
    std::filesystem::path directory;
    std::filesystem::path target_directory;
    /// The packages to build, each after those that it imports.
    std::vector<Package> packages;
    /// Files that tests import, and that no member builds.
    std::vector<std::filesystem::path> foreign_imports;
    /// The name of each member that makes a module, by its crate's name.
    std::map<std::string, std::string> members;
};

Project read_project(const Request& request);
/// With no packages. Nothing if the folder is in no Cargo project.
std::optional<Project> enclosing_project(const std::filesystem::path& directory);
/// Has only the package whose module `file` is, with those that it imports.
Project read_project_for(const Request& request, const std::filesystem::path& file);

/// Runs `cargo` or `rustc`. If it is missing, throws an `InputError` that says how to install Rust.
Finished run_rust_tool(const Command& command);
/// For the end of an error about Cargo's failure: how to install the linker, if there is none.
std::string missing_linker();

}  // namespace costprof::build
