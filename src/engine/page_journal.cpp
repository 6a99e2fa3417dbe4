#include "engine/page_journal.hpp"

#include <algorithm>
#include <atomic>
#include <csignal>
#include <cstring>

namespace costprof::engine {
namespace {

thread_local PageJournal* watching = nullptr;
thread_local size_t uncounted_readers = 0;

/// Access to a protected page raises SIGSEGV on Linux and SIGBUS on macOS.
constexpr std::array fault_signals{SIGSEGV, SIGBUS};
std::array<struct sigaction, fault_signals.size()> earlier_handlers;

void on_fault(int signal, siginfo_t* info, void* /*context*/) {
    if (PageJournal::handle_fault(info->si_addr)) return;
    // A real crash. Restore the previous handler, which runs when the access faults again.
    sigaction(signal, &earlier_handlers[signal == fault_signals[0] ? 0 : 1], nullptr);
}

bool install_fault_handler() {
    struct sigaction action{};
    action.sa_sigaction = on_fault;
    action.sa_flags = SA_SIGINFO | SA_ONSTACK;
    for (size_t i = 0; i < fault_signals.size(); ++i) {
        sigaction(fault_signals[i], &action, &earlier_handlers[i]);
    }
    return true;
}

}  // namespace

PageJournal::PageJournal(Mapping& memory, size_t size, std::unique_ptr<PageJournal> outer)
    : m_memory(memory),
      m_first_size(size),
      m_size(size),
      m_outer(std::move(outer)),
      m_space(Mapping::reserve(sizeof(Tables) + size + page_size, Mapping::Access::write)) {
    [[maybe_unused]] static const bool installed = install_fault_handler();
    if (!m_space) throw std::bad_alloc();
    if (m_outer) m_outer->unwatch();
    watch();
}

PageJournal::~PageJournal() {
    unwatch();
}

uint8_t* PageJournal::saved(size_t page) const {
    return m_space->data() + sizeof(Tables) + std::min<size_t>(page * page_size, m_first_size);
}

void PageJournal::watch() {
    m_next = watching;
    watching = this;
    for (const uint32_t page : touched_pages()) {
        const bool is_written = tables().states[page] == PageState::written;
        open_page(page, is_written ? Mapping::Access::write : Mapping::Access::read);
    }
}

void PageJournal::unwatch() {
    PageJournal** link = &watching;
    while (*link != nullptr && *link != this) link = &(*link)->m_next;
    if (*link == nullptr) return;
    *link = m_next;
    const std::span<uint32_t> pages = touched_pages();
    std::ranges::sort(pages);
    for (size_t first = 0, last = 0; first < pages.size(); first = ++last) {
        while (last + 1 < pages.size() && pages[last + 1] == pages[last] + 1) ++last;
        if (!m_memory.protect(pages[first] * page_size, (last - first + 1) * page_size,
                              Mapping::Access::none)) {
            m_memory.protect(0, m_size, Mapping::Access::none);
        }
    }
}

bool PageJournal::handle_fault(const void* address) {
    for (PageJournal* journal = watching; journal != nullptr; journal = journal->m_next) {
        const size_t offset = reinterpret_cast<uintptr_t>(address) -
                              reinterpret_cast<uintptr_t>(journal->m_memory.data());
        if (offset >= journal->m_size) continue;
        const size_t page = offset / page_size;
        if (uncounted_readers != 0) {
            journal->open_uncounted(page);
            return true;
        }
        // A portable way to tell a write from a read: on an untouched page it faults twice.
        if (journal->tables().states[page] == PageState::untouched) {
            journal->open_page(page, Mapping::Access::read);
            journal->note_access(page);
        } else {
            journal->open_page(page, Mapping::Access::write);
            journal->note_write(page, journal->content(page));
        }
        return true;
    }
    return false;
}

void PageJournal::begin_uncounted_reads() {
    ++uncounted_readers;
    std::atomic_signal_fence(std::memory_order_seq_cst);
}

void PageJournal::end_uncounted_reads() {
    std::atomic_signal_fence(std::memory_order_seq_cst);
    if (--uncounted_readers != 0) return;
    for (PageJournal* journal = watching; journal != nullptr; journal = journal->m_next) {
        for (; journal->m_uncounted != 0; --journal->m_uncounted) {
            const size_t last = journal->m_touched.accessed + journal->m_uncounted - 1;
            journal->open_page(journal->tables().touched[last], Mapping::Access::none);
        }
    }
}

void PageJournal::open_uncounted(size_t page) {
    open_page(page, Mapping::Access::read);
    const size_t next = m_touched.accessed + m_uncounted;
    if (tables().states[page] != PageState::untouched || next == max_pages) return;
    tables().touched[next] = static_cast<uint32_t>(page);
    ++m_uncounted;
}

void PageJournal::open_page(size_t page, Mapping::Access access) {
    if (m_memory.protect(page * page_size, page_size, access)) return;
    // The system limits the number of ranges with different protection. Protecting every page
    // merges them again. The drawback: rereading a page that was only read then counts as a write.
    m_memory.protect(0, m_size, Mapping::Access::none);
    m_memory.protect(page * page_size, page_size, access);
}

void PageJournal::note_access(size_t page) {
    if (tables().states[page] != PageState::untouched) return;
    tables().states[page] = PageState::read;
    tables().touched[m_touched.accessed++] = static_cast<uint32_t>(page);
}

void PageJournal::note_write(size_t page, const uint8_t* before) {
    if (tables().states[page] == PageState::written) return;
    tables().states[page] = PageState::written;
    ++m_touched.written;
    // Comparing first leaves a page of zeros unallocated.
    if (page * page_size < m_first_size && std::memcmp(before, saved(max_pages), page_size) != 0) {
        std::memcpy(saved(page), before, page_size);
    }
}

TouchedPages PageJournal::touched() const {
    std::atomic_signal_fence(std::memory_order_seq_cst);
    return m_touched;
}

uint64_t PageJournal::changed_blocks(size_t block_size) const {
    uint64_t changed = 0;
    for (const uint32_t page : touched_pages()) {
        if (tables().states[page] != PageState::written) continue;
        for (size_t at = 0; at < page_size; at += block_size) {
            if (std::memcmp(content(page) + at, saved(page) + at, block_size) != 0) ++changed;
        }
    }
    return changed;
}

std::unique_ptr<PageJournal> PageJournal::commit() {
    unwatch();
    if (!m_outer) return nullptr;
    m_outer->m_size = m_size;
    for (const uint32_t page : touched_pages()) {
        m_outer->note_access(page);
        if (tables().states[page] == PageState::written) m_outer->note_write(page, saved(page));
    }
    m_outer->watch();
    return std::move(m_outer);
}

std::unique_ptr<PageJournal> PageJournal::rollback() {
    for (const uint32_t page : touched_pages()) {
        if (tables().states[page] == PageState::written && page * page_size < m_first_size)
            std::memcpy(content(page), saved(page), page_size);
    }
    unwatch();
    m_memory.discard(m_first_size, m_size - m_first_size);
    if (m_outer) m_outer->watch();
    return std::move(m_outer);
}

}  // namespace costprof::engine
