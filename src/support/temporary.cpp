#include "support/temporary.hpp"

#include <new>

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

}  // namespace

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
