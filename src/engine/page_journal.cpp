#include "engine/page_journal.hpp"

#include <algorithm>
#include <atomic>
#include <csignal>
#include <cstring>

namespace costprof::engine {
namespace {

thread_local PageJournal* watching = nullptr;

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
      m_outer(std::move(outer)),
      m_saved(Mapping::reserve(std::max<size_t>(size, page_size), Mapping::Access::write)),
      m_pages(size / page_size) {
    [[maybe_unused]] static const bool installed = install_fault_handler();
    if (!m_saved) throw std::bad_alloc();
    if (m_outer) m_outer->unwatch();
    watch();
}

PageJournal::~PageJournal() {
    unwatch();
}

void PageJournal::watch() {
    m_next = watching;
    watching = this;
    m_memory.protect(0, m_pages.size() * page_size, Mapping::Access::none);
    for (size_t page = 0; page < m_pages.size(); ++page) {
        if (m_pages[page] != PageState::untouched) open_page(page);
    }
}

void PageJournal::unwatch() {
    PageJournal** link = &watching;
    while (*link != nullptr && *link != this) link = &(*link)->m_next;
    if (*link == nullptr) return;
    *link = m_next;
    m_memory.protect(0, m_pages.size() * page_size, Mapping::Access::write);
}

bool PageJournal::handle_fault(const void* address) {
    for (PageJournal* journal = watching; journal != nullptr; journal = journal->m_next) {
        const size_t page = (reinterpret_cast<uintptr_t>(address) -
                             reinterpret_cast<uintptr_t>(journal->m_memory.data())) /
                            page_size;
        if (page >= journal->m_pages.size()) continue;
        // A portable way to tell a write from a read: on an untouched page it faults twice.
        if (journal->m_pages[page] == PageState::untouched) {
            journal->m_pages[page] = PageState::read;
        } else {
            journal->save(page, journal->m_memory.data() + page * page_size);
        }
        journal->open_page(page);
        return true;
    }
    return false;
}

void PageJournal::open_page(size_t page) {
    const auto access =
        m_pages[page] == PageState::read ? Mapping::Access::read : Mapping::Access::write;
    if (m_memory.protect(page * page_size, page_size, access)) return;
    // The system limits the number of ranges with different protection. Protecting every page
    // merges them again. The drawback: rereading a page that was only read then counts as a write.
    m_memory.protect(0, m_pages.size() * page_size, Mapping::Access::none);
    m_memory.protect(page * page_size, page_size, access);
}

void PageJournal::save(size_t page, const uint8_t* content) {
    if (m_pages[page] == PageState::written) return;
    m_pages[page] = PageState::written;
    if (page * page_size >= m_first_size) return;
    m_memory.protect(page * page_size, page_size, Mapping::Access::write);
    std::memcpy(m_saved->data() + page * page_size, content, page_size);
}

TouchedPages PageJournal::touched() const {
    std::atomic_signal_fence(std::memory_order_seq_cst);
    const auto count = [&](PageState state) {
        return static_cast<uint64_t>(std::ranges::count(m_pages, state));
    };
    return {m_pages.size() - count(PageState::untouched), count(PageState::written)};
}

uint64_t PageJournal::changed_blocks(size_t block_size) const {
    const auto is_zero = [](uint8_t byte) { return byte == 0; };
    uint64_t changed = 0;
    for (size_t page = 0; page < m_pages.size(); ++page) {
        if (m_pages[page] != PageState::written) continue;
        for (size_t at = page * page_size; at < (page + 1) * page_size; at += block_size) {
            const uint8_t* block = m_memory.data() + at;
            const bool same = at < m_first_size
                                  ? std::memcmp(block, m_saved->data() + at, block_size) == 0
                                  : std::all_of(block, block + block_size, is_zero);
            if (!same) ++changed;
        }
    }
    return changed;
}

void PageJournal::grown(size_t size) {
    m_pages.resize(size / page_size);
}

std::unique_ptr<PageJournal> PageJournal::commit() {
    unwatch();
    if (!m_outer) return nullptr;
    m_outer->m_pages.resize(m_pages.size());
    for (size_t page = 0; page < m_pages.size(); ++page) {
        if (m_pages[page] == PageState::written) {
            m_outer->save(page, m_saved->data() + std::min(page * page_size, m_first_size));
        }
        m_outer->m_pages[page] = std::max(m_outer->m_pages[page], m_pages[page]);
    }
    m_outer->watch();
    return std::move(m_outer);
}

std::unique_ptr<PageJournal> PageJournal::rollback() {
    unwatch();
    for (size_t offset = 0; offset < m_first_size; offset += page_size) {
        if (m_pages[offset / page_size] != PageState::written) continue;
        std::memcpy(m_memory.data() + offset, m_saved->data() + offset, page_size);
    }
    m_memory.discard(m_first_size, m_pages.size() * page_size - m_first_size);
    if (m_outer) m_outer->watch();
    return std::move(m_outer);
}

}  // namespace costprof::engine
