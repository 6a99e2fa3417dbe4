#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "support/bytes.hpp"

namespace costprof::icp {

/// A heap or a stable memory in a file of any size, read a part at a time. Thread-safe.
class MemoryImage {
public:
    /// Throws `InputError`; `what` names the file in it.
    MemoryImage(const std::filesystem::path& path, std::string_view what);
    ~MemoryImage();
    MemoryImage(const MemoryImage&) = delete;
    MemoryImage& operator=(const MemoryImage&) = delete;

    [[nodiscard]] const std::filesystem::path& path() const { return m_path; }
    /// When it was opened.
    [[nodiscard]] uint64_t size() const { return m_size; }
    /// Past `size` there are zeros. Throws `InputError` if the file has become shorter.
    void read(uint64_t offset, std::span<uint8_t> into) const;

private:
    [[noreturn]] void refuse(std::string_view why) const;

    std::filesystem::path m_path;
    std::string m_what;
    uint64_t m_size = 0;
    int m_descriptor = -1;
};

}  // namespace costprof::icp
