#pragma once

// Puts a module at a path that another package imports, and never over the project's own build.

#include <filesystem>

#include "support/bytes.hpp"

namespace costprof::build {

enum class ImportedFile : uint8_t {
    written,
    /// The project's own build is there, and exports the same functions.
    kept,
    /// The same with other functions: it has other features, or is out of date.
    kept_other,
};

/// `notes` is a folder that remembers what earlier runs wrote, which alone may be replaced.
ImportedFile provide_import(const std::filesystem::path& file, ByteView module,
                            const std::filesystem::path& notes);

}  // namespace costprof::build
