#include "icp/state/memory_image.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

#include "support/error.hpp"
#include "support/text.hpp"

namespace costprof::icp {

MemoryImage::MemoryImage(const std::filesystem::path& path, std::string_view what)
    : m_path(path), m_what(what) {
    std::error_code error;
    if (!std::filesystem::is_regular_file(path, error))
        refuse(error ? error.message() : "it is not a regular file");
    m_size = std::filesystem::file_size(path, error);
    if (error) refuse(error.message());
    m_descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    if (m_descriptor < 0) refuse(std::generic_category().message(errno));
}

MemoryImage::~MemoryImage() {
    close(m_descriptor);
}

void MemoryImage::read(uint64_t offset, std::span<uint8_t> into) const {
    while (!into.empty() && offset < m_size) {
        const ssize_t count =
            pread(m_descriptor, into.data(), std::min<uint64_t>(into.size(), m_size - offset),
                  static_cast<off_t>(offset));
        if (count < 0) refuse(std::generic_category().message(errno));
        if (count == 0) refuse("it was truncated during the run; give a copy that nothing writes");
        offset += static_cast<uint64_t>(count);
        into = into.subspan(static_cast<size_t>(count));
    }
    std::ranges::fill(into, 0);
}

void MemoryImage::refuse(std::string_view why) const {
    throw InputError("cannot read the {} {}: {}", m_what, printable(m_path.string()), why);
}

}  // namespace costprof::icp
