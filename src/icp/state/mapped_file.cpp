#include "icp/state/mapped_file.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "support/error.hpp"
#include "support/text.hpp"

namespace costprof::icp {

MappedFile::MappedFile(const std::filesystem::path& path, std::string_view what) : m_path(path) {
    const auto refuse = [&](std::string_view why) {
        return InputError("cannot read the {} {}: {}", what, printable(path.string()), why);
    };
    std::error_code error;
    if (!std::filesystem::is_regular_file(path, error)) {
        throw refuse(error ? error.message() : "it is not a regular file");
    }
    const size_t size = std::filesystem::file_size(path, error);
    if (error) throw refuse(error.message());
    if (size == 0) return;

    const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) throw refuse(std::generic_category().message(errno));
    void* start = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    const int cause = errno;
    close(descriptor);
    if (start == MAP_FAILED) throw refuse(std::generic_category().message(cause));
    m_bytes = {static_cast<const uint8_t*>(start), size};
}

MappedFile::~MappedFile() {
    if (!m_bytes.empty()) munmap(const_cast<uint8_t*>(m_bytes.data()), m_bytes.size());
}

}  // namespace costprof::icp
