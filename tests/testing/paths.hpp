#pragma once

#include <filesystem>
#include <string_view>

namespace costprof::testing {

/// A path in the checkout.
std::filesystem::path source_path(std::string_view relative);
/// `build/examples/NAME.wasm`, which `make examples` builds.
std::filesystem::path example(std::string_view name);
/// The command, as built with the running test.
std::filesystem::path profiler_path();

/// A new folder, removed with all that it holds.
class TempDir {
public:
    TempDir();
    ~TempDir();
    TempDir(const TempDir&) = delete;
    TempDir& operator=(const TempDir&) = delete;

    [[nodiscard]] const std::filesystem::path& path() const { return m_path; }
    std::filesystem::path operator/(std::string_view name) const { return m_path / name; }
    /// Writes a file in it, with any folders on the way, and returns the file's path.
    std::filesystem::path write(std::string_view name, std::string_view content);

private:
    std::filesystem::path m_path;
};

}  // namespace costprof::testing
