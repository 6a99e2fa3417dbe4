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
    /// Those of the request's features that it has.
    std::vector<std::string> features;
};

struct Project {
    /// Where Cargo runs, which decides its configuration and toolchain.
    std::filesystem::path directory;
    std::filesystem::path target_directory;
    /// What the request asks for; never empty.
    std::vector<Package> packages;
};

Project read_project(const Request& request);

/// Runs `cargo` or `rustc`. Throws `InputError`, with the way to install Rust, if it is missing.
Finished run_rust_tool(const Command& command);

}  // namespace costprof::build
