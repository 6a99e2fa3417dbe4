#pragma once

#include <array>
#include <memory>
#include <span>
#include <unordered_map>
#include <vector>

#include "icp/state/costs.hpp"
#include "icp/state/memory_image.hpp"

namespace costprof::icp {

/// Sparse stable memory. Only used blocks are stored; the rest reads from a file or as zeros.
class StableMemory {
public:
    /// Our own limit on written blocks, twice what an upgrade may write.
    static constexpr uint64_t max_held_bytes = uint64_t{16} << 30;

    StableMemory() = default;
    /// The file, padded to whole pages. It is never written.
    explicit StableMemory(std::shared_ptr<const MemoryImage> file);

    [[nodiscard]] uint64_t pages() const { return m_pages; }
    [[nodiscard]] uint64_t held_bytes() const { return m_blocks.size() * block_size; }
    [[nodiscard]] bool contains(uint64_t offset, uint64_t size) const;
    /// Returns false and changes nothing if it would pass the network's limit.
    bool grow(uint64_t more_pages);

    /// Both need a range in bounds and an open checkpoint. They throw as `MemoryImage::read` does.
    void read(uint64_t offset, std::span<uint8_t> into);
    void write(uint64_t offset, ByteView from);

    /// Each checkpoint is closed by `commit` or `rollback`; they nest.
    void checkpoint();
    void commit();
    void rollback();

    /// The bytes accessed since the newest checkpoint plus this range, in whole blocks.
    [[nodiscard]] uint64_t accessed_bytes_with(uint64_t offset, uint64_t size) const;
    /// Since the newest checkpoint.
    [[nodiscard]] const PageUse& use() const { return m_checkpoints.back().use; }

private:
    using Block = std::array<uint8_t, block_size>;

    struct Access {
        bool written = false;
        /// What a written block held before; null if it had never been written.
        std::unique_ptr<Block> before;
    };

    /// What a message has done to a Wasm page.
    enum class Touch : uint8_t { none, first_reads, read, written };

    struct Checkpoint {
        uint64_t pages = 0;
        std::unordered_map<uint64_t, Access> blocks;
        /// Those of inner checkpoints are not counted.
        std::unordered_map<uint64_t, Touch> touches;
        PageUse use;
    };

    void touch(uint64_t offset, Touch how);
    /// Null for a block of zeros.
    const Block* readable(uint64_t index);
    Block& writable(uint64_t index);

    std::shared_ptr<const MemoryImage> m_file;
    uint64_t m_pages = 0;
    std::unordered_map<uint64_t, std::unique_ptr<Block>> m_blocks;
    /// The blocks that were read from the file.
    std::unordered_map<uint64_t, Block> m_file_blocks;
    std::vector<Checkpoint> m_checkpoints;
};

}  // namespace costprof::icp
