#pragma once

// Shortens the compiler's paths to ones that are the same on every machine.

#include <cstdint>
#include <string>
#include <string_view>

namespace costprof::symbols {

struct SourceFile {
    enum class Owner : uint8_t { project, dependency, standard_library };

    Owner owner = Owner::project;
    /// "src/pool.rs", "soroban-sdk-29.0.1/src/vec.rs", "library/core/src/option.rs".
    std::string path;
    /// As the compiler wrote it, with forward slashes and without `.` or `..`.
    std::string built_at;

    /// Equal for all of a module's paths to one file. Two crates of a project can share a short
    /// path, and a library's file can have several long ones.
    [[nodiscard]] const std::string& identity() const {
        return owner == Owner::project ? built_at : path;
    }
};

/// `main_file` is any file of the module's own crate, or empty. That crate's paths are relative to
/// its folder; those of other crates in the workspace start with the crate's folder name.
SourceFile describe_file(std::string_view compiler_path, std::string_view main_file);

}  // namespace costprof::symbols
