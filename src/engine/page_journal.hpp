#pragma once

#include <array>
#include <memory>
#include <span>

#include "engine/mapping.hpp"
#include "engine/memory.hpp"

namespace costprof::engine {

/// Tracks which pages of a memory were touched since a checkpoint, and saves the old content of the
/// written ones. As on an Internet Computer replica, pages are protected and the first access
/// faults, so loads and stores need no extra code. Its time and space follow the touched pages.
class PageJournal {
public:
    /// Starts watching the first `size` bytes. `outer` is the journal of the enclosing checkpoint.
    /// Without one, all pages must be inaccessible, as they are again when this journal ends.
    PageJournal(Mapping& memory, size_t size, std::unique_ptr<PageJournal> outer);
    ~PageJournal();
    PageJournal(const PageJournal&) = delete;
    PageJournal& operator=(const PageJournal&) = delete;

    [[nodiscard]] size_t first_size() const { return m_first_size; }
    [[nodiscard]] TouchedPages touched() const;
    [[nodiscard]] uint64_t changed_blocks(size_t block_size) const;
    /// The memory now has `size` bytes, of which the new ones are still inaccessible.
    void grown(size_t size) { m_size = size; }

    /// Both end this journal and return the outer one, which resumes watching.
    std::unique_ptr<PageJournal> commit();
    std::unique_ptr<PageJournal> rollback();

    /// For the signal handler: true if the fault was ours, and the access may be tried again.
    static bool handle_fault(const void* address);
    /// For `UncountedReads`. They nest.
    static void begin_uncounted_reads();
    static void end_uncounted_reads();

private:
    enum class PageState : uint8_t { untouched, read, written };

    static constexpr size_t max_pages = max_memory_bytes / page_size;

    /// The signal handler cannot allocate, so all of this is reserved at once.
    struct Tables {
        std::array<PageState, max_pages> states;
        std::array<uint32_t, max_pages> touched;
    };

    [[nodiscard]] Tables& tables() const { return *reinterpret_cast<Tables*>(m_space->data()); }
    [[nodiscard]] std::span<uint32_t> touched_pages() const {
        return {tables().touched.data(), m_touched.accessed};
    }
    [[nodiscard]] uint8_t* content(size_t page) const { return m_memory.data() + page * page_size; }
    /// What a written page held at the checkpoint.
    [[nodiscard]] uint8_t* saved(size_t page) const;

    void watch();
    void unwatch();
    void open_page(size_t page, Mapping::Access access);
    void open_uncounted(size_t page);
    void note_access(size_t page);
    /// Notes the first write to a page, which held `before` until then.
    void note_write(size_t page, const uint8_t* before);

    Mapping& m_memory;
    size_t m_first_size;
    size_t m_size;
    std::unique_ptr<PageJournal> m_outer;
    /// The tables, the saved pages each at its own offset, and one page of zeros.
    std::unique_ptr<Mapping> m_space;
    TouchedPages m_touched;
    /// The pages that are open for uncounted reads. They follow the touched ones in their list.
    size_t m_uncounted = 0;
    /// The next entry in this thread's list of active journals.
    PageJournal* m_next = nullptr;
};

}  // namespace costprof::engine
