#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace costprof::cli {

/// What `inspect FILE` prints: sections, callable functions, and whether backtraces and source
/// lines will work. `symbols` are the paths given with `--symbols`. The text is safe to print.
std::string inspect(const std::filesystem::path& file,
                    const std::vector<std::filesystem::path>& symbols = {});

}  // namespace costprof::cli
