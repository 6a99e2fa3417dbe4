#pragma once

#include <memory>
#include <vector>

#include "engine/mapping.hpp"
#include "engine/memory.hpp"

namespace costprof::engine {

/// Tracks which pages of a memory were touched since a checkpoint, and saves the old content of the
/// written ones. As on an Internet Computer replica, pages are protected and the first access
/// faults, so loads and stores need no extra code.
class PageJournal {
public:
    /// Starts watching the first `size` bytes. `outer` is the journal of the enclosing checkpoint.
    PageJournal(Mapping& memory, size_t size, std::unique_ptr<PageJournal> outer);
    ~PageJournal();
    PageJournal(const PageJournal&) = delete;
    PageJournal& operator=(const PageJournal&) = delete;

    [[nodiscard]] size_t first_size() const { return m_first_size; }
    [[nodiscard]] TouchedPages touched() const;
    [[nodiscard]] uint64_t changed_blocks(size_t block_size) const;
    /// The memory now has `size` bytes, of which the new ones are still inaccessible.
    void grown(size_t size);

    /// Both end this journal and return the outer one, which resumes watching.
    std::unique_ptr<PageJournal> commit();
    std::unique_ptr<PageJournal> rollback();

    /// For the signal handler: true if the fault was ours, and the access may be tried again.
    static bool handle_fault(const void* address);

private:
    enum class PageState : uint8_t { untouched, read, written };

    void watch();
    void unwatch();
    void open_page(size_t page);
    /// Notes the first write to a page, which held `content` until then.
    void save(size_t page, const uint8_t* content);

    Mapping& m_memory;
    size_t m_first_size;
    std::unique_ptr<PageJournal> m_outer;
    /// The old content of each written page, at the page's own offset.
    std::unique_ptr<Mapping> m_saved;
    std::vector<PageState> m_pages;
    /// The next entry in this thread's list of active journals.
    PageJournal* m_next = nullptr;
};

}  // namespace costprof::engine
