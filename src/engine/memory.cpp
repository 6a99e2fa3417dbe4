#include "engine/memory.hpp"

#include <algorithm>
#include <new>
#include <utility>

#include "engine/mapping.hpp"
#include "engine/page_journal.hpp"

namespace costprof::engine {

UncountedReads::UncountedReads() {
    PageJournal::begin_uncounted_reads();
}

UncountedReads::~UncountedReads() {
    PageJournal::end_uncounted_reads();
}

Memory::Memory(const wasm::Limits& limits) : m_limits(limits) {
    constexpr uint64_t most = max_memory_bytes / page_size;
    if (limits.min > most) {
        throw InputError("the module asks for {} pages of memory, where the limit is {} (8 GiB)",
                         limits.min, most);
    }
    // If the process's address space is limited, retry with smaller reservations.
    const uint64_t least = std::max<uint64_t>(limits.min, 1);
    for (uint64_t pages = std::clamp(max_pages(), least, most); !m_mapping;
         pages = std::max(pages / 4, least)) {
        m_mapping = Mapping::reserve(pages * page_size, Mapping::Access::none);
        if (pages == least) break;
    }
    if (!m_mapping || !grow(limits.min)) {
        throw InputError(
            "the system refused the {} pages of memory that the module asks for; raise `ulimit -v`",
            limits.min);
    }
}

Memory::~Memory() = default;

uint64_t Memory::max_pages() const {
    return m_limits.max.value_or(wasm::addressable_pages(m_limits));
}

bool Memory::grow(uint64_t more_pages) {
    if (more_pages > std::min<uint64_t>(max_pages(), m_mapping->size() / page_size) - pages()) {
        return false;
    }
    const size_t size = m_bytes.size() + more_pages * page_size;
    if (m_journal) {
        m_journal->grown(size);
    } else if (!m_is_protected &&
               !m_mapping->protect(m_bytes.size(), size - m_bytes.size(), Mapping::Access::write)) {
        return false;
    }
    m_bytes = {m_mapping->data(), size};
    return true;
}

void Memory::unprotect() const {
    if (!m_mapping->protect(0, m_bytes.size(), Mapping::Access::write)) throw std::bad_alloc();
    m_is_protected = false;
}

void Memory::checkpoint() {
    if (!std::exchange(m_is_protected, true))
        m_mapping->protect(0, m_bytes.size(), Mapping::Access::none);
    m_journal = std::make_unique<PageJournal>(*m_mapping, m_bytes.size(), std::move(m_journal));
}

void Memory::commit() {
    m_journal = m_journal->commit();
}

void Memory::rollback() {
    m_bytes = m_bytes.first(m_journal->first_size());
    m_journal = m_journal->rollback();
}

uint64_t Memory::changed_blocks(uint64_t block_size) const {
    return m_journal ? m_journal->changed_blocks(block_size) : 0;
}

TouchedPages Memory::touched() const {
    return m_journal ? m_journal->touched() : TouchedPages{};
}

}  // namespace costprof::engine
