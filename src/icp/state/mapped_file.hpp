#pragma once

#include <filesystem>
#include <string_view>

#include "support/bytes.hpp"

namespace costprof::icp {

/// A file of any size, read-only. Only the pages that are read take memory.
class MappedFile {
public:
    /// Throws `InputError`; `what` names the file in it.
    MappedFile(const std::filesystem::path& path, std::string_view what);
    ~MappedFile();
    MappedFile(const MappedFile&) = delete;
    MappedFile& operator=(const MappedFile&) = delete;

    [[nodiscard]] const std::filesystem::path& path() const { return m_path; }
    [[nodiscard]] ByteView bytes() const { return m_bytes; }

private:
    std::filesystem::path m_path;
    ByteView m_bytes;
};

}  // namespace costprof::icp
