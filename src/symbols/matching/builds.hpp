#pragma once

// Finds local builds, and checks whether one has the same code as a module.

#include <filesystem>
#include <memory>
#include <string_view>
#include <vector>

#include "support/bytes.hpp"

namespace costprof::symbols {

/// The folder in Cargo's target folder where `build` leaves its modules.
constexpr std::string_view build_folder = "profiler";

/// The path relative to the working directory if it is inside it; else unchanged.
std::filesystem::path as_typed(const std::filesystem::path& file);

/// The modules in a folder, in order of name; if it is a Cargo target folder or a project with one,
/// those of every profile as well.
std::vector<std::filesystem::path> modules_under(const std::filesystem::path& folder);

/// The modules in the target folders of the projects that hold `file` or the working directory.
std::vector<std::filesystem::path> project_modules(const std::filesystem::path& file);

/// The file's bytes if it equals the module apart from custom sections; else null. Section headers
/// are compared first, so most other files are not read in full.
std::shared_ptr<const Bytes> read_if_same_code(const std::filesystem::path& file, ByteView module);

}  // namespace costprof::symbols
