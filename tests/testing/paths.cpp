#include "testing/paths.hpp"

#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <string>

#include "support/files.hpp"

namespace costprof::testing {
namespace fs = std::filesystem;

fs::path source_path(std::string_view relative) {
    return fs::path(COSTPROF_SOURCE_DIR) / relative;
}

fs::path example(std::string_view name) {
    return source_path("build/examples") / (std::string(name) + ".wasm");
}

fs::path profiler_path() {
    return fs::path(COSTPROF_BINARY_DIR) / "soroban-cost-profiler";
}

TempDir::TempDir() {
    std::string pattern = fs::canonical(fs::temp_directory_path()) / "costprof-test-XXXXXX";
    if (mkdtemp(pattern.data()) == nullptr) throw std::system_error(errno, std::generic_category());
    m_path = pattern;
}

TempDir::~TempDir() {
    std::error_code ignored;
    fs::remove_all(m_path, ignored);
}

fs::path TempDir::write(std::string_view name, std::string_view content) {
    fs::path file = m_path / name;
    fs::create_directories(file.parent_path());
    write_file(file, content);
    return file;
}

}  // namespace costprof::testing
