#include "engine/instance.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "engine/bulk.hpp"

namespace costprof::engine {
namespace {

bool satisfies(uint64_t size, const wasm::Limits& given, const wasm::Limits& wanted) {
    return given.is64 == wanted.is64 && size >= wanted.min &&
           (!wanted.max || (given.max && *given.max <= *wanted.max));
}

bool allows(const Limiter& limiter, uint64_t desired, std::optional<uint64_t> max) {
    return !limiter || limiter(0, desired, max) == Growth::allow;
}

template <typename Pointer>
Pointer as(const Extern& given) {
    return std::holds_alternative<Pointer>(given) ? std::get<Pointer>(given) : nullptr;
}

}  // namespace

Instance::Instance(std::shared_ptr<const Program> program, Limiters limiters)
    : m_program(std::move(program)), m_limiters(std::move(limiters)) {}

Instance::~Instance() = default;

LinkError Instance::link(std::vector<Extern> imports) {
    m_imports = std::move(imports);
    if (m_imports.size() != module().imports.size()) return LinkError::import_mismatch;
    m_functions.reserve(module().functions.size());
    for (size_t i = 0; i < m_imports.size(); ++i) {
        if (!bind(module().imports[i], m_imports[i])) return LinkError::import_mismatch;
    }
    for (uint32_t i = module().imported_functions; i < module().functions.size(); ++i) {
        m_functions.push_back({&module().type_of(i), this, i});
    }
    if (!make_tables()) return LinkError::table_refused;
    if (!make_memory()) return LinkError::memory_refused;
    make_globals();
    make_segments();
    if (!apply_elements()) return LinkError::elements_do_not_fit;
    return apply_data() ? LinkError::none : LinkError::data_does_not_fit;
}

bool Instance::bind(const wasm::Import& import, const Extern& given) {
    switch (import.kind) {
        case wasm::ExternKind::function: {
            const wasm::FunctionType& wanted = module().type_of(import.index);
            if (const auto* host = std::get_if<HostImport>(&given)) {
                m_functions.push_back({&wanted, this, import.index, &host->call});
                return host->type == wanted;
            }
            const auto* function = as<const Function*>(given);
            if (function != nullptr) m_functions.push_back(*function);
            return function != nullptr && *function->type == wanted;
        }
        case wasm::ExternKind::table: {
            const wasm::TableType& wanted = module().tables[import.index];
            const Table* table = m_tables.emplace_back(as<Table*>(given));
            return table != nullptr && table->type.element == wanted.element &&
                   satisfies(table->elements.size(), table->type.limits, wanted.limits);
        }
        case wasm::ExternKind::memory:
            m_memory = as<Memory*>(given);
            return m_memory != nullptr &&
                   satisfies(m_memory->pages(), m_memory->limits(), module().memories[0]);
        case wasm::ExternKind::global: {
            const wasm::Global& wanted = module().globals[import.index];
            const Global* global = m_globals.emplace_back(as<Global*>(given));
            return global != nullptr && global->type == wanted.type &&
                   global->is_mutable == wanted.is_mutable;
        }
    }
    return false;
}

bool Instance::make_tables() {
    m_state.tables.reserve(module().tables.size());
    uint64_t total = 0;
    for (size_t i = m_tables.size(); i < module().tables.size(); ++i) {
        const wasm::TableType& type = module().tables[i];
        if (!allows(m_limiters.table, type.limits.min, type.limits.max)) return false;
        total += type.limits.min;
        if (total > max_table_elements) {
            throw InputError("the module's tables are over the limit of {} elements",
                             max_table_elements);
        }
        m_state.tables.push_back({type, std::vector<Cell>(type.limits.min)});
        m_tables.push_back(&m_state.tables.back());
    }
    return true;
}

bool Instance::make_memory() {
    if (m_memory != nullptr || module().memories.empty()) return true;
    const wasm::Limits& limits = module().memories[0];
    const uint64_t max = limits.max.value_or(wasm::addressable_pages(limits));
    if (!allows(m_limiters.memory, bytes_in(limits.min), bytes_in(max))) return false;
    m_own_memory = std::make_unique<Memory>(limits);
    m_memory = m_own_memory.get();
    return true;
}

void Instance::make_globals() {
    m_state.globals.reserve(module().globals.size());
    for (size_t i = m_globals.size(); i < module().globals.size(); ++i) {
        const wasm::Global& global = module().globals[i];
        m_state.globals.push_back({evaluate(global.initial), global.type, global.is_mutable});
        m_globals.push_back(&m_state.globals.back());
    }
}

void Instance::make_segments() {
    for (const wasm::DataSegment& segment : module().data) m_state.data.push_back(segment.bytes);
    for (const wasm::ElementSegment& segment : module().elements) {
        std::vector<Cell>& items = m_state.elements.emplace_back();
        if (segment.mode == wasm::SegmentMode::declared) continue;
        for (const wasm::Constant& item : segment.items) items.push_back(evaluate(item)[0]);
    }
}

bool Instance::apply_elements() {
    for (size_t i = 0; i < module().elements.size(); ++i) {
        const wasm::ElementSegment& segment = module().elements[i];
        if (segment.mode != wasm::SegmentMode::active) continue;
        const std::vector<Cell> items = std::exchange(m_state.elements[i], {});
        if (!copy_range<Cell>(table(segment.table).elements, evaluate(segment.offset)[0], items, 0,
                              items.size())) {
            return false;
        }
    }
    return true;
}

bool Instance::apply_data() {
    for (size_t i = 0; i < module().data.size(); ++i) {
        const wasm::DataSegment& segment = module().data[i];
        if (segment.mode != wasm::SegmentMode::active) continue;
        m_state.data[i] = {};
        if (!copy_range(m_memory->bytes(), evaluate(segment.offset)[0], segment.bytes, 0,
                        segment.bytes.size())) {
            return false;
        }
    }
    return true;
}

std::array<Cell, 2> Instance::evaluate(const wasm::Constant& constant) const {
    if (constant.kind == wasm::Constant::Kind::global) return m_globals[constant.bits[0]]->value;
    if (constant.kind == wasm::Constant::Kind::function) {
        return {std::bit_cast<Cell>(&m_functions[constant.bits[0]]), 0};
    }
    return constant.bits;
}

const Function* Instance::exported_function(std::string_view name) const {
    const wasm::Export* found = module().find_export(name);
    if (found == nullptr || found->kind != wasm::ExternKind::function) return nullptr;
    return &m_functions[found->index];
}

const Function* Instance::table_function(uint64_t slot) const {
    if (m_tables.empty() || table(0).type.element != wasm::ValueType::funcref ||
        slot >= table(0).elements.size()) {
        return nullptr;
    }
    return std::bit_cast<const Function*>(table(0).elements[slot]);
}

void Instance::swap_memory(Instance& other) {
    std::swap(m_own_memory, other.m_own_memory);
    std::swap(m_memory, other.m_memory);
}

void Instance::checkpoint() {
    m_checkpoints.push_back(m_state);
    if (m_own_memory) m_own_memory->checkpoint();
}

void Instance::commit() {
    m_checkpoints.pop_back();
    if (m_own_memory) m_own_memory->commit();
}

void Instance::rollback() {
    // Restore in place, because there are pointers to the tables and globals.
    State& saved = m_checkpoints.back();
    std::ranges::move(saved.tables, m_state.tables.begin());
    std::ranges::move(saved.globals, m_state.globals.begin());
    m_state.data = std::move(saved.data);
    m_state.elements = std::move(saved.elements);
    m_checkpoints.pop_back();
    if (m_own_memory) m_own_memory->rollback();
}

}  // namespace costprof::engine
