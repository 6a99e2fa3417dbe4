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

uint64_t Canister::heap_size() const {
    return instance && instance->memory() ? engine::bytes_in(instance->memory()->pages()) : 0;
}

void Canister::grow_heap_to(uint64_t bytes) {
    if (bytes <= heap_size()) return;
    engine::Memory* memory = instance->memory();
    if (memory == nullptr || bytes > limits::heap_bytes(code->is_wasm64()) ||
        !memory->grow((bytes - heap_size() + engine::page_size - 1) / engine::page_size)) {
        throw InputError("a heap of {} bytes does not fit in the memory of {}", with_commas(bytes),
                         printable(code->source.file.string()));
    }
}

void Canister::overwrite_heap(const MemoryImage& image) {
    grow_heap_to(image.size());
    Bytes page(engine::page_size);
    for (uint64_t at = 0; at < image.size(); at += page.size()) {
        page.resize(std::min<uint64_t>(page.size(), image.size() - at));
        image.read(at, page);
        // Comparing first leaves pages of zeros unallocated.
        uint8_t* target = heap().data() + at;
        if (!std::equal(page.begin(), page.end(), target)) std::ranges::copy(page, target);
    }
}

void Canister::uninstall() {
    instance.reset();
    code.reset();
    stable = {};
    state.timer = 0;
    state.certified_data.clear();
    ++uninstalls;
}

}  // namespace costprof::icp
