#include "twin/rust_values.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cstring>

#include "support/text.hpp"
#include "symbols/names.hpp"

namespace costprof::twin {

namespace {

using symbols::DwarfType;
using symbols::TypeId;
using Kind = DwarfType::Kind;
__extension__ using Wide = unsigned __int128;

/// Bounds the work on a cycle of pointers, and on damaged types.
constexpr size_t deepest_nesting = 12;

Wide number_in(ByteView bytes) {
    Wide number = 0;
    if (!bytes.empty()) std::memcpy(&number, bytes.data(), std::min(bytes.size(), sizeof number));
    return number;
}

/// As much of the range as there is.
ByteView part_of(ByteView bytes, Wide offset, Wide size) {
    if (offset > bytes.size()) return {};
    const auto start = static_cast<size_t>(offset);
    return bytes.subspan(start, static_cast<size_t>(std::min<Wide>(size, bytes.size() - start)));
}

std::string signed_text(ByteView bytes) {
    const Wide sign = Wide{1} << (8 * std::clamp<size_t>(bytes.size(), 1, sizeof(Wide)) - 1);
    const Wide number = number_in(bytes);
    return (number & sign) == 0 ? fmt::to_string(number)
                                : fmt::format("-{}", (~number & (sign - 1)) + 1);
}

std::string scalar_text(Kind kind, ByteView bytes) {
    const Wide number = number_in(bytes);
    switch (kind) {
        case Kind::boolean:
            return number != 0 ? "true" : "false";
        case Kind::character: {
            std::string text = "'";
            append_utf8(text, static_cast<char32_t>(number));
            return text + "'";
        }
        case Kind::signed_integer:
            return signed_text(bytes);
        case Kind::unsigned_integer:
            return fmt::to_string(number);
        case Kind::floating:
            return bytes.size() == sizeof(float)
                       ? fmt::to_string(std::bit_cast<float>(static_cast<uint32_t>(number)))
                       : fmt::to_string(std::bit_cast<double>(static_cast<uint64_t>(number)));
        default:
            return "…";
    }
}

std::string_view without_arguments(std::string_view name) {
    return name.substr(0, name.find('<'));
}

struct Typed {
    TypeId type = symbols::no_type;
    ByteView bytes;
};

// NOLINTBEGIN(misc-no-recursion)
class ValueWriter {
public:
    ValueWriter(RustTypes& types, ByteView memory, const chain::ShowValue& show)
        : m_types(types), m_memory(memory), m_show(show) {}

    void write(const Typed& value, size_t depth) {
        const DwarfType& type = m_types[value.type];
        if (is_full()) return;
        if (depth > deepest_nesting ||
            (type.kind != Kind::array && value.bytes.size() < type.size)) {
            text += "…";
        } else if (type.kind == Kind::pointer) {
            write_target(type, number_in(value.bytes.first(type.size)), depth);
        } else if (type.kind == Kind::array) {
            write_items(type.target, value.bytes, type.count, depth);
        } else if (type.kind == Kind::enumeration) {
            write_variant(type, value.bytes, depth);
        } else if (type.kind == Kind::structure) {
            if (!write_host_value(value) && !write_sequence(value, depth))
                write_fields(type, type.name, value.bytes, depth);
        } else {
            text += type.name == "()" ? "()" : scalar_text(type.kind, value.bytes.first(type.size));
        }
    }

    std::string text;

private:
    [[nodiscard]] bool is_full() const { return text.size() > longest_value; }

    Typed member_of(ByteView bytes, const DwarfType::Member& member) {
        return {member.type, part_of(bytes, member.offset, m_types.size(member.type))};
    }

    std::optional<Typed> field(const Typed& value, std::string_view name) {
        const std::vector<DwarfType::Member>& members = m_types[value.type].members;
        const auto found = std::ranges::find(members, name, &DwarfType::Member::name);
        return found == members.end() ? std::nullopt
                                      : std::optional(member_of(value.bytes, *found));
    }

    /// A raw pointer may point anywhere, so only its address is shown.
    void write_target(const DwarfType& pointer, Wide address, size_t depth) {
        if (pointer.name.starts_with('*') || pointer.name.starts_with("fn(")) {
            text += fmt::format("{:#x}", address);
        } else {
            write({pointer.target, part_of(m_memory, address, m_types.size(pointer.target))},
                  depth + 1);
        }
    }

    void write_items(TypeId item, ByteView bytes, uint64_t count, size_t depth) {
        const uint64_t size = m_types.size(item);
        text += '[';
        for (uint64_t index = 0; index < count && !is_full(); ++index) {
            if (index != 0) text += ", ";
            write({item, part_of(bytes, Wide{index} * size, size)}, depth + 1);
        }
        text += ']';
    }

    void write_variant(const DwarfType& type, ByteView bytes, size_t depth) {
        const size_t tag_size = std::min<uint64_t>(type.tag_size, sizeof(uint64_t));
        const Wide mask = (Wide{1} << (8 * tag_size)) - 1;
        const Wide tag = number_in(part_of(bytes, type.tag_offset, tag_size));
        auto variant = std::ranges::find_if(
            type.members, [&](const auto& it) { return it.tag && (*it.tag & mask) == tag; });
        if (variant == type.members.end())
            variant = std::ranges::find_if(type.members, [](const auto& it) { return !it.tag; });
        if (variant == type.members.end()) {
            text += "…";
            return;
        }
        const std::string_view owner = without_arguments(type.name);
        const bool is_in_prelude = owner == "Option" || owner == "Result";
        const std::string name =
            is_in_prelude ? variant->name : fmt::format("{}::{}", owner, variant->name);
        write_fields(m_types[variant->type], name, bytes, depth);
    }

    void write_fields(const DwarfType& type, std::string_view name, ByteView bytes, size_t depth) {
        const bool is_tuple = !type.members.empty() && type.members.front().name == "__0";
        std::vector<DwarfType::Member> members = type.members;
        std::erase_if(members,
                      [&](const auto& it) { return !is_tuple && m_types.is_empty(it.type); });
        if (!name.starts_with('(')) text += without_arguments(name);
        if (members.empty()) return;
        text += is_tuple ? "(" : " { ";
        for (const DwarfType::Member& member : members) {
            if (&member != members.data()) text += ", ";
            if (!is_tuple) text += member.name + ": ";
            write(member_of(bytes, member), depth + 1);
        }
        text += is_tuple ? ")" : " }";
    }

    /// The SDK's types wrap a `Val` in fields with these names. A contract's own wrapper of one is
    /// left as it is written, since it starts with a tuple field or another name.
    bool write_host_value(Typed value) {
        if (!m_show || value.bytes.size() != sizeof(engine::Cell)) return false;
        for (size_t depth = 0; depth < deepest_nesting; ++depth) {
            const std::string_view name = without_arguments(m_types[value.type].name);
            if (name == "Val") {
                const std::string shown = m_show(static_cast<engine::Cell>(number_in(value.bytes)));
                text += shown.empty() ? "…" : shown;
                return true;
            }
            std::optional<Typed> inner = field(value, "obj");
            if (!inner) inner = field(value, "val");
            if (!inner && (depth > 0 || is_sdk_wrapper(name))) inner = field(value, "__0");
            if (!inner || m_types[inner->type].kind != Kind::structure) break;
            value = *inner;
        }
        return false;
    }

    static bool is_sdk_wrapper(std::string_view name) {
        return name == "BytesN" || name == "Hash" || name == "Symbol" || name == "Error" ||
               name.ends_with("Object");
    }

    /// A slice, a `&str`, a `Vec` or a `String`.
    bool write_sequence(const Typed& value, size_t depth) {
        const DwarfType& type = m_types[value.type];
        const bool is_string = type.name == "String";
        const Typed holder = is_string ? field(value, "vec").value_or(value) : value;
        std::optional<Typed> data = field(holder, "data_ptr");
        std::optional<Typed> length = field(holder, "length");
        const TypeId item = data ? m_types[data->type].target : m_types[holder.type].target;
        if (without_arguments(m_types[holder.type].name) == "Vec") {
            data = first_pointer(field(holder, "buf"), 0);
            length = field(holder, "len");
        }
        if (!data || !length) return false;
        const auto count = static_cast<uint64_t>(number_in(length->bytes));
        const ByteView items =
            part_of(m_memory, number_in(data->bytes), Wide{count} * m_types.size(item));
        if (is_string || type.name.ends_with("&str") || type.name == "&mut str") {
            text += fmt::format("\"{}\"", as_text(part_of(items, 0, longest_value)));
        } else {
            write_items(item, items, count, depth);
        }
        return true;
    }

    /// How a `Vec` wraps its pointer changes between Rust releases.
    std::optional<Typed> first_pointer(const std::optional<Typed>& value, size_t depth) {
        if (!value || depth > deepest_nesting) return std::nullopt;
        if (m_types[value->type].kind == Kind::pointer) return value;
        for (const DwarfType::Member& member : m_types[value->type].members) {
            if (auto found = first_pointer(member_of(value->bytes, member), depth + 1))
                return found;
        }
        return std::nullopt;
    }

    RustTypes& m_types;
    ByteView m_memory;
    const chain::ShowValue& m_show;
};
// NOLINTEND(misc-no-recursion)

}  // namespace

const DwarfType& RustTypes::operator[](TypeId id) {
    if (const auto known = m_types.find(id); known != m_types.end()) return known->second;
    return m_types[id] = id == symbols::no_type ? DwarfType{} : m_dwarf.type(id);
}

uint64_t RustTypes::size(TypeId id) {
    uint64_t count = 1;
    for (size_t depth = 0; depth < deepest_nesting && (*this)[id].kind == Kind::array; ++depth) {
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
        if ((*this)[id].kind == Kind::array) {
            before += '[';
            after.insert(0, fmt::format("; {}]", (*this)[id].count));
        }
        id = (*this)[id].target;
    }
    return before + symbols::without_modules((*this)[id].name) + after;
}

bool RustTypes::is_empty(TypeId id) {
    for (size_t depth = 0; depth < deepest_nesting && (*this)[id].name.starts_with('&') &&
                           (*this)[id].kind == Kind::pointer;
         ++depth) {
        id = (*this)[id].target;
    }
    return size(id) == 0 && (*this)[id].kind != Kind::enumeration;
}

std::string rust_value(RustTypes& types, TypeId type, ByteView bytes, ByteView memory,
                       const chain::ShowValue& show) {
    ValueWriter writer(types, memory, show);
    writer.write({type, bytes}, 0);
    if (writer.text.size() <= longest_value) return printable(writer.text);
    return printable(writer.text.substr(0, longest_value)) + "…";
}

}  // namespace costprof::twin
