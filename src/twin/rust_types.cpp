#include "twin/rust_types.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

#include "symbols/names.hpp"

namespace costprof::twin {

using symbols::DwarfType;
using symbols::TypeId;

Wide number_in(ByteView bytes) {
    Wide number = 0;
    if (!bytes.empty()) std::memcpy(&number, bytes.data(), std::min(bytes.size(), sizeof number));
    return number;
}

ByteView part_of(ByteView bytes, Wide offset, Wide size) {
    if (offset > bytes.size()) return {};
    const auto start = static_cast<size_t>(offset);
    return bytes.subspan(start, static_cast<size_t>(std::min<Wide>(size, bytes.size() - start)));
}

const DwarfType& RustTypes::operator[](TypeId id) {
    if (const auto known = m_types.find(id); known != m_types.end()) return known->second;
    return m_types[id] = id == symbols::no_type ? DwarfType{} : m_dwarf.type(id);
}

uint64_t RustTypes::size(TypeId id) {
    uint64_t count = 1;
    for (size_t depth = 0; depth < deepest_nesting && (*this)[id].kind == DwarfType::Kind::array;
         ++depth) {
        count *= (*this)[id].count;
        id = (*this)[id].target;
    }
    return count * (*this)[id].size;
}

std::string RustTypes::name(TypeId id) {
    std::string before;
    std::string after;
    // An array has no name, nor has the reference through which a large value is passed.
    for (size_t depth = 0; depth < deepest_nesting && (*this)[id].name.empty(); ++depth) {
        if ((*this)[id].kind == DwarfType::Kind::array) {
            before += '[';
            after.insert(0, fmt::format("; {}]", (*this)[id].count));
        }
        id = (*this)[id].target;
    }
    return before + symbols::without_modules((*this)[id].name) + after;
}

bool RustTypes::is_empty(TypeId id) {
    for (size_t depth = 0; depth < deepest_nesting && (*this)[id].name.starts_with('&') &&
                           (*this)[id].kind == DwarfType::Kind::pointer;
         ++depth) {
        id = (*this)[id].target;
    }
    return size(id) == 0 && (*this)[id].kind != DwarfType::Kind::enumeration;
}

std::string_view RustTypes::base_name(TypeId id) {
    const std::string_view name = (*this)[id].name;
    return name.substr(0, name.find('<'));
}

Typed RustTypes::member(ByteView bytes, const DwarfType::Member& member) {
    return {member.type, part_of(bytes, member.offset, size(member.type))};
}

std::optional<Typed> RustTypes::field(const std::optional<Typed>& value, std::string_view name) {
    if (!value) return std::nullopt;
    const std::vector<DwarfType::Member>& members = (*this)[value->type].members;
    const auto found = std::ranges::find(members, name, &DwarfType::Member::name);
    return found == members.end() ? std::nullopt : std::optional(member(value->bytes, *found));
}

// NOLINTNEXTLINE(misc-no-recursion): `deepest_nesting` bounds it
std::optional<Typed> RustTypes::first_pointer(const std::optional<Typed>& value, size_t depth) {
    if (!value || depth > deepest_nesting) return std::nullopt;
    if ((*this)[value->type].kind == DwarfType::Kind::pointer) return value;
    for (const DwarfType::Member& inner : (*this)[value->type].members) {
        if (auto found = first_pointer(member(value->bytes, inner), depth + 1)) return found;
    }
    return std::nullopt;
}

std::optional<Typed> RustTypes::pointee(const std::optional<Typed>& value, ByteView memory) {
    const std::optional<Typed> pointer = first_pointer(value);
    if (!pointer) return std::nullopt;
    const DwarfType& type = (*this)[pointer->type];
    const Wide address = number_in(part_of(pointer->bytes, 0, type.size));
    return Typed{type.target, part_of(memory, address, size(type.target))};
}

const DwarfType::Member* RustTypes::variant(const Typed& value) {
    const DwarfType& type = (*this)[value.type];
    const size_t tag_size = std::min<uint64_t>(type.tag_size, sizeof(uint64_t));
    const Wide mask = (Wide{1} << (8 * tag_size)) - 1;
    const Wide tag = number_in(part_of(value.bytes, type.tag_offset, tag_size));
    auto found = std::ranges::find_if(
        type.members, [&](const auto& it) { return it.tag && (*it.tag & mask) == tag; });
    if (found == type.members.end())
        found = std::ranges::find_if(type.members, [](const auto& it) { return !it.tag; });
    return found == type.members.end() ? nullptr : &*found;
}

}  // namespace costprof::twin
