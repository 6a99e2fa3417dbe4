#include "icp/state/stable_memory.hpp"

#include <algorithm>
#include <unordered_set>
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

StableMemory::StableMemory(std::shared_ptr<const MappedFile> file) : m_file(std::move(file)) {
    if (!grow((m_file->bytes().size() + engine::page_size - 1) / engine::page_size)) {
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

void StableMemory::copy_out(uint64_t offset, std::span<uint8_t> into) const {
    ByteView known;
    if (const auto block = m_blocks.find(offset / block_size); block != m_blocks.end()) {
        known = ByteView(*block->second).subspan(offset % block_size);
    } else if (m_file && offset < m_file->bytes().size()) {
        known = m_file->bytes().subspan(offset);
    }
    const auto rest = std::copy_n(known.begin(), std::min(known.size(), into.size()), into.begin());
    std::fill(rest, into.end(), 0);
}

StableMemory::Block& StableMemory::writable(uint64_t index) {
    Access& access = m_checkpoints.back().blocks[index];
    if (!access.written) {
        auto copy = std::make_unique<Block>();
        copy_out(index * block_size, *copy);
        access = {.written = true, .before = std::exchange(m_blocks[index], std::move(copy))};
    }
    return *m_blocks[index];
}

void StableMemory::read(uint64_t offset, std::span<uint8_t> into) {
    for_each_block(offset, into, [&](uint64_t at, std::span<uint8_t> part) {
        m_checkpoints.back().blocks.try_emplace(at / block_size);
        copy_out(at, part);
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

PageUse StableMemory::use() const {
    std::unordered_set<uint64_t> accessed;
    std::unordered_set<uint64_t> written;
    uint64_t written_blocks = 0;
    for (const auto& [index, access] : m_checkpoints.back().blocks) {
        const uint64_t page = index * block_size / engine::page_size;
        accessed.insert(page);
        if (!access.written) continue;
        written.insert(page);
        ++written_blocks;
    }
    return {.accessed = accessed.size(),
            .written = written.size(),
            .written_stable_blocks = written_blocks};
}

}  // namespace costprof::icp
