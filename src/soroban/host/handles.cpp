#include "soroban/host/handles.hpp"

#include <cstring>

#include "soroban/host/linear_memory.hpp"
#include "soroban/host/shown_values.hpp"
#include "soroban/host/slices.hpp"
#include "soroban/host/val.hpp"

namespace costprof::soroban::host {

std::optional<Value> read_host_value(const hosts::Objects& objects, engine::Cell value) {
    const ByteView xdr = view(objects.read(objects.host, value));
    return xdr.empty() ? std::nullopt : std::optional(read_value(xdr));
}

void Handles::add(engine::Cell value, uint32_t handle) {
    if (val::is_object(value) && handle != 0) m_sources[value] = {handle};
}

void Handles::add_unpacked(std::string_view function, std::span<const engine::Cell> arguments,
                           ByteView memory) {
    const std::optional<MemoryRange> written = written_range(function, arguments);
    if (!written) return;
    const bool is_map = !function.starts_with("vec_");
    const auto fields = is_map ? unpacked_fields(arguments, memory) : std::vector<std::string>();
    for (size_t item = 0; item < written->size / sizeof(engine::Cell); ++item) {
        engine::Cell value = 0;
        std::memcpy(&value, &memory[written->address + item * sizeof value], sizeof value);
        if (!val::is_object(value) || (is_map && item >= fields.size())) continue;
        m_sources[value] = {0, arguments[0], item, is_map ? fields[item] : ""};
    }
}

// NOLINTNEXTLINE(misc-no-recursion): an item's container has an older handle
std::optional<Value> Handles::read(const ObjectReader& object, engine::Cell value) const {
    if (!val::is_object(value)) return small_value(value);
    const auto known = m_sources.find(value);
    if (known == m_sources.end()) return std::nullopt;
    const Source& source = known->second;
    if (source.handle != 0) return object(source.handle);
    const std::optional<Value> container = read(object, source.container);
    if (!container) return std::nullopt;
    if (container->kind == Value::Kind::vector) return container->items.at(source.item);
    const Value* field = container->field(source.field);
    return field != nullptr ? std::optional(*field) : std::nullopt;
}

std::vector<uint32_t> Handles::objects() const {
    std::vector<uint32_t> handles;
    for (const auto& [value, source] : m_sources) {
        if (source.handle != 0) handles.push_back(source.handle);
    }
    return handles;
}

}  // namespace costprof::soroban::host
