#include "build/scratch.hpp"

#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>

#include "support/error.hpp"

namespace costprof::build {

Scratch::Scratch() {
    std::error_code error;
    std::string name = (std::filesystem::temp_directory_path(error) / "costprof-XXXXXX").string();
    if (error || mkdtemp(name.data()) == nullptr) {
        throw InputError("cannot make a temporary folder: {}; set TMPDIR to a writable one",
                         error ? error.message() : std::strerror(errno));
    }
    m_path = std::filesystem::absolute(name);
}

Scratch::~Scratch() {
    std::error_code ignored;
    std::filesystem::remove_all(m_path, ignored);
}

}  // namespace costprof::build
