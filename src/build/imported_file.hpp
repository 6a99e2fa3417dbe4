#pragma once

// Puts a module at a path that another package imports, and never over the project's own build.

#include <filesystem>

#include "support/bytes.hpp"

namespace costprof::build {

/// `notes` is a folder that remembers what earlier runs wrote, which alone may be replaced.
/// Returns whether the file now exports the module's functions. The project's own build does not
/// if it has other features, or is out of date.
bool provide_import(const std::filesystem::path& file, ByteView module,
                    const std::filesystem::path& notes);

}  // namespace costprof::build
