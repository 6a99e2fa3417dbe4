#include "icp/state/stable_memory.hpp"

#include <algorithm>
#include <utility>

#include "engine/memory.hpp"
#include "support/text.hpp"

namespace costprof::icp {
namespace {

/// Calls `visit(offset, part)` for each part of `bytes` that lies within one block.
template <typename Span, typename Visit>
void for_each_block(uint64_t offset, Span bytes, Visit visit) {
    while (!bytes.empty()) {
        const size_t size = std::min<uint64_t>(bytes.size(), block_size - offset % block_size);
        visit(offset, bytes.first(size));
        offset += size;
        bytes = bytes.subspan(size);
    }
}

}  // namespace

StableMemory::StableMemory(std::shared_ptr<const MemoryImage> file) : m_file(std::move(file)) {
    if (!grow((m_file->size() + engine::page_size - 1) / engine::page_size)) {
        throw InputError("{} is larger than a canister's stable memory, which holds {} GiB",
                         printable(m_file->path().string()), limits::stable_bytes >> 30);
    }
}

bool StableMemory::contains(uint64_t offset, uint64_t size) const {
    const uint64_t end = m_pages * engine::page_size;
    return offset <= end && size <= end - offset;
}

bool StableMemory::grow(uint64_t more_pages) {
    if (more_pages > limits::stable_bytes / engine::page_size - m_pages) return false;
    m_pages += more_pages;
    return true;
}

void StableMemory::touch(uint64_t offset, Touch how) {
    PageUse& use = m_checkpoints.back().use;
    Touch& known = m_checkpoints.back().touches[offset / engine::page_size];
    if (how <= known) return;
    if (known == Touch::none) ++use.accessed;
    if (known == Touch::first_reads) --use.only_first_read;
    if (how == Touch::first_reads) ++use.only_first_read;
    if (how == Touch::written) ++use.written;
    known = how;
}

const StableMemory::Block* StableMemory::readable(uint64_t index) {
    if (const auto block = m_blocks.find(index); block != m_blocks.end())
        return block->second.get();
    if (!m_file || index * block_size >= m_file->size()) return nullptr;
    const auto [block, is_new] = m_file_blocks.try_emplace(index);
    if (is_new) m_file->read(index * block_size, block->second);
    return &block->second;
}

StableMemory::Block& StableMemory::writable(uint64_t index) {
    Access& access = m_checkpoints.back().blocks[index];
    if (!access.written) {
        const Block* old = readable(index);
        auto copy = old != nullptr ? std::make_unique<Block>(*old) : std::make_unique<Block>();
        m_file_blocks.erase(index);
        access = {.written = true, .before = std::exchange(m_blocks[index], std::move(copy))};
        ++m_checkpoints.back().use.written_stable_blocks;
        touch(index * block_size, Touch::written);
    }
    return *m_blocks[index];
}

void StableMemory::read(uint64_t offset, std::span<uint8_t> into) {
    bool is_first = true;
    for_each_block(offset, into, [&](uint64_t at, std::span<uint8_t> part) {
        is_first &= m_checkpoints.back().blocks.try_emplace(at / block_size).second;
        if (const Block* block = readable(at / block_size)) {
            std::copy_n(block->data() + at % block_size, part.size(), part.data());
        } else {
            std::ranges::fill(part, 0);
        }
    });
    for_each_block(offset, into, [&](uint64_t at, std::span<uint8_t> /*part*/) {
        touch(at, is_first ? Touch::first_reads : Touch::read);
    });
}

void StableMemory::write(uint64_t offset, ByteView from) {
    for_each_block(offset, from, [&](uint64_t at, ByteView part) {
        std::ranges::copy(part, writable(at / block_size).data() + at % block_size);
    });
}

void StableMemory::checkpoint() {
    m_checkpoints.push_back({.pages = m_pages});
}

void StableMemory::commit() {
    Checkpoint closed = std::move(m_checkpoints.back());
    m_checkpoints.pop_back();
    if (m_checkpoints.empty()) return;
    for (auto& [index, access] : closed.blocks) {
        Access& outer = m_checkpoints.back().blocks[index];
        if (!outer.written) outer = std::move(access);
    }
}

void StableMemory::rollback() {
    for (auto& [index, access] : m_checkpoints.back().blocks) {
        if (access.before) {
            m_blocks[index] = std::move(access.before);
        } else if (access.written) {
            m_blocks.erase(index);
        }
    }
    m_pages = m_checkpoints.back().pages;
    m_checkpoints.pop_back();
}

uint64_t StableMemory::accessed_bytes_with(uint64_t offset, uint64_t size) const {
    const auto& accessed = m_checkpoints.back().blocks;
    uint64_t count = accessed.size();
    for (uint64_t index = offset / block_size; index * block_size < offset + size; ++index) {
        if (!accessed.contains(index)) ++count;
    }
    return count * block_size;
}

}  // namespace costprof::icp
