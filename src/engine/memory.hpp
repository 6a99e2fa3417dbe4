#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "wasm/module.hpp"

namespace costprof::engine {

constexpr uint64_t page_size = 65'536;
/// The engine's own limit, above what either chain allows. Growth past it fails.
constexpr uint64_t max_memory_bytes = uint64_t{8} << 30;

/// Saturates, since a 64-bit memory's maximum can be the whole address space.
constexpr uint64_t bytes_in(uint64_t pages) {
    return pages > UINT64_MAX / page_size ? UINT64_MAX : pages * page_size;
}

/// Counted in Wasm pages. `accessed` includes the written pages.
struct TouchedPages {
    uint64_t accessed = 0;
    uint64_t written = 0;
};

/// While one exists, this thread may read any memory, and no page counts as touched by that.
/// Nothing may write to a memory, or open or close a checkpoint.
class UncountedReads {
public:
    UncountedReads();
    ~UncountedReads();
    UncountedReads(const UncountedReads&) = delete;
    UncountedReads& operator=(const UncountedReads&) = delete;
};

class Mapping;
class PageJournal;

/// Linear memory. Its address space is reserved at once, and a page costs nothing until it is used.
class Memory {
public:
    /// Throws `InputError` if the initial size is over `max_memory_bytes` or cannot be allocated.
    explicit Memory(const wasm::Limits& limits);
    ~Memory();
    Memory(const Memory&) = delete;
    Memory& operator=(const Memory&) = delete;

    /// The address stays the same when the memory grows.
    [[nodiscard]] std::span<uint8_t> bytes() const {
        if (m_is_protected && !m_journal) [[unlikely]]
            unprotect();
        return m_bytes;
    }
    [[nodiscard]] uint64_t pages() const { return m_bytes.size() / page_size; }
    [[nodiscard]] const wasm::Limits& limits() const { return m_limits; }
    /// The declared maximum, else the most that its addresses can reach.
    [[nodiscard]] uint64_t max_pages() const;

    /// Returns false and changes nothing on failure. Does not call the limiter.
    bool grow(uint64_t more_pages);

    /// See `Instance::checkpoint`. While one is open, the first access to each page faults, even
    /// from the host. A system call would fail instead of faulting, so never pass it `bytes()`:
    /// copy the data first.
    void checkpoint();
    void commit();
    void rollback();
    /// Since the newest open checkpoint.
    [[nodiscard]] TouchedPages touched() const;
    /// How many aligned blocks changed since then. `block_size` must divide the page size.
    [[nodiscard]] uint64_t changed_blocks(uint64_t block_size) const;

private:
    void unprotect() const;

    wasm::Limits m_limits;
    std::unique_ptr<Mapping> m_mapping;
    std::unique_ptr<PageJournal> m_journal;
    std::span<uint8_t> m_bytes;
    /// Pages stay protected from one checkpoint to the next, since protecting all of them is slow.
    mutable bool m_is_protected = false;
};

}  // namespace costprof::engine
