#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

namespace costprof::engine {

/// Zeroed address space, which takes memory only where it is written.
class Mapping {
public:
    enum class Access : uint8_t { none, read, write };

    /// Null if the system refuses.
    static std::unique_ptr<Mapping> reserve(size_t size, Access access);

    Mapping(uint8_t* data, size_t size) : m_data(data), m_size(size) {}
    ~Mapping();
    Mapping(const Mapping&) = delete;
    Mapping& operator=(const Mapping&) = delete;

    [[nodiscard]] uint8_t* data() const { return m_data; }
    [[nodiscard]] size_t size() const { return m_size; }

    /// Both take whole Wasm pages: 64 KiB is a multiple of the system's page on Linux and macOS.
    /// `protect` is safe in a signal handler.
    bool protect(size_t offset, size_t size, Access access);
    /// Zeroes the pages, makes them inaccessible, and returns their memory to the system.
    void discard(size_t offset, size_t size);

private:
    uint8_t* m_data;
    size_t m_size;
};

}  // namespace costprof::engine
