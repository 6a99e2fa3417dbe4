#include "build/scratch.hpp"

#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>

#include "support/error.hpp"

namespace costprof::build {
namespace {

std::filesystem::path make_scratch_folder() {
    std::error_code error;
    std::string name = (std::filesystem::temp_directory_path(error) / "costprof-XXXXXX").string();
    if (error || mkdtemp(name.data()) == nullptr) {
        throw InputError("cannot make a temporary folder: {}; set TMPDIR to a writable one",
                         error ? error.message() : std::strerror(errno));
    }
    return std::filesystem::absolute(name);
}

}  // namespace

Scratch::Scratch() : Temporary(make_scratch_folder) {}

}  // namespace costprof::build
