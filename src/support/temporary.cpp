#include "support/temporary.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <new>
#include <string>
#include <system_error>

#include "support/error.hpp"

namespace costprof {
namespace {

struct Temporaries {
    std::recursive_mutex mutex;
    std::list<std::filesystem::path> paths;
};

Temporaries& temporaries() {
    // Never freed: a signal may come while the process exits.
    static auto* const all = new Temporaries;
    return *all;
}

void remove_temporary(const std::filesystem::path& path) noexcept {
    std::error_code ignored;
    // A file is removed without allocating, so also when memory has run out.
    if (std::filesystem::remove(path, ignored)) return;
    try {
        std::filesystem::remove_all(path, ignored);
    } catch (const std::bad_alloc&) {
        return;
    }
}

[[noreturn]] void refuse_temporary(const std::error_code& error) {
    throw InputError("cannot make a temporary file: {}; set TMPDIR to a writable folder",
                     error.message());
}

std::string temporary_pattern() {
    std::error_code error;
    const std::filesystem::path folder = std::filesystem::temp_directory_path(error);
    if (error) refuse_temporary(error);
    return std::filesystem::absolute(folder / "costprof-XXXXXX");
}

}  // namespace

std::filesystem::path make_temporary_folder() {
    std::string name = temporary_pattern();
    if (mkdtemp(name.data()) == nullptr) refuse_temporary({errno, std::generic_category()});
    return name;
}

int open_unnamed_file() {
    std::string name = temporary_pattern();
    // Close-on-exec from the start, or a program that another thread starts could inherit it.
    const int opened = mkostemp(name.data(), O_CLOEXEC);
    if (opened < 0) refuse_temporary({errno, std::generic_category()});
    unlink(name.c_str());
    return opened;
}

Temporary::Temporary(const std::function<std::filesystem::path()>& create) {
    std::list<std::filesystem::path> own(1);
    const auto lock = lock_temporaries();
    own.front() = create();
    m_entry = own.begin();
    temporaries().paths.splice(temporaries().paths.end(), own);
}

Temporary::~Temporary() {
    const auto lock = lock_temporaries();
    remove_temporary(*m_entry);
    temporaries().paths.erase(m_entry);
}

std::unique_lock<std::recursive_mutex> lock_temporaries() {
    return std::unique_lock(temporaries().mutex);
}

void abandon_temporaries() noexcept {
    temporaries().mutex.lock();
    for (const std::filesystem::path& path : temporaries().paths) remove_temporary(path);
}

}  // namespace costprof
