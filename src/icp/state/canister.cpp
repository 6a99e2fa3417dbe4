#include "icp/state/canister.hpp"

#include <algorithm>

#include "support/text.hpp"

namespace costprof::icp {

void Canister::checkpoint() {
    if (instance) instance->checkpoint();
    stable.checkpoint();
    m_checkpoints.push_back(state);
}

void Canister::commit() {
    if (instance) instance->commit();
    stable.commit();
    m_checkpoints.pop_back();
}

void Canister::rollback() {
    if (instance) instance->rollback();
    stable.rollback();
    state = std::move(m_checkpoints.back());
    m_checkpoints.pop_back();
}

PageUse Canister::page_use() const {
    PageUse use = stable.use();
    if (const engine::Memory* memory = instance->memory()) {
        const engine::TouchedPages touched = memory->touched();
        use.accessed += touched.accessed;
        use.written += touched.written;
        use.changed_heap_blocks = memory->changed_blocks(block_size);
    }
    return use;
}

std::optional<uint32_t> Canister::entry_point(std::string_view export_name) const {
    const wasm::Export* found = code ? code->module().find_export(export_name) : nullptr;
    if (found == nullptr || found->kind != wasm::ExternKind::function) return std::nullopt;
    return found->index;
}

std::span<uint8_t> Canister::heap() const {
    return instance && instance->memory() ? instance->memory()->bytes() : std::span<uint8_t>();
}

void Canister::overwrite_heap(ByteView bytes) {
    if (bytes.size() > heap().size()) {
        const uint64_t missing = bytes.size() - heap().size();
        engine::Memory* memory = instance->memory();
        if (memory == nullptr || bytes.size() > limits::heap_bytes(code->is_wasm64()) ||
            !memory->grow((missing + engine::page_size - 1) / engine::page_size)) {
            throw InputError("a heap of {} bytes does not fit in the memory of {}",
                             with_commas(bytes.size()), printable(code->source.file.string()));
        }
    }
    // Comparing first leaves pages of zeros unallocated.
    for (size_t at = 0; at < bytes.size(); at += block_size) {
        const ByteView block = bytes.subspan(at, std::min<size_t>(block_size, bytes.size() - at));
        uint8_t* target = heap().data() + at;
        if (!std::equal(block.begin(), block.end(), target)) std::ranges::copy(block, target);
    }
}

}  // namespace costprof::icp
