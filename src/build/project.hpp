#pragma once

// What Cargo says about a project.

#include <filesystem>
#include <string>
#include <vector>

#include "build/build.hpp"
#include "support/process.hpp"

namespace costprof::build {

enum class Product : uint8_t { contract, canister };

struct Package {
    std::string name;
    std::filesystem::path manifest;
    Product product = Product::contract;
    /// The requested features that this package defines.
    std::vector<std::string> features;
};

struct Project {
    /// Where Cargo runs, which decides its configuration and toolchain.
    std::filesystem::path directory;
    std::filesystem::path target_directory;
    /// The packages to build; never empty.
    std::vector<Package> packages;
};

Project read_project(const Request& request);

/// Runs `cargo` or `rustc`. If it is missing, throws an `InputError` that says how to install Rust.
Finished run_rust_tool(const Command& command);

}  // namespace costprof::build
