#include "engine/mapping.hpp"

#include <sys/mman.h>

#include <new>

namespace costprof::engine {
namespace {

constexpr int anonymous = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;

int protection(Mapping::Access access) {
    if (access == Mapping::Access::none) return PROT_NONE;
    return access == Mapping::Access::read ? PROT_READ : PROT_READ | PROT_WRITE;
}

}  // namespace

std::unique_ptr<Mapping> Mapping::reserve(size_t size, Access access) {
    void* data = mmap(nullptr, size, protection(access), anonymous, -1, 0);
    if (data == MAP_FAILED) return nullptr;
    return std::make_unique<Mapping>(static_cast<uint8_t*>(data), size);
}

Mapping::~Mapping() {
    munmap(m_data, m_size);
}

bool Mapping::protect(size_t offset, size_t size, Access access) {
    return size == 0 || mprotect(m_data + offset, size, protection(access)) == 0;
}

void Mapping::discard(size_t offset, size_t size) {
    if (size == 0) return;
    if (mmap(m_data + offset, size, PROT_NONE, anonymous | MAP_FIXED, -1, 0) == MAP_FAILED) {
        throw std::bad_alloc();
    }
}

}  // namespace costprof::engine
