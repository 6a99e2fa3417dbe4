#include "twin/rust_shapes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "icp/candid/principal.hpp"
#include "support/text.hpp"

namespace costprof::twin {

namespace {

using symbols::DwarfType;
using Kind = DwarfType::Kind;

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

Shape fields_shape(RustTypes& types, const Typed& value, std::string_view name) {
    std::vector<DwarfType::Member> members = types[value.type].members;
    const bool is_tuple = !members.empty() && members.front().name == "__0";
    std::erase_if(members, [&](const auto& it) { return !is_tuple && types.is_empty(it.type); });
    return {.kind = is_tuple ? Shape::Kind::tuple : Shape::Kind::fields,
            .text = name.starts_with('(') ? "" : std::string(name),
            .count = members.size(),
            .part = [&types, members, is_tuple, bytes = value.bytes](uint64_t index) {
                return Shape::Part{types.member(bytes, members[index]),
                                   is_tuple ? std::to_string(index) : members[index].name};
            }};
}

Shape variant_shape(RustTypes& types, const Typed& value) {
    const DwarfType::Member* variant = types.variant(value);
    if (variant == nullptr) return {};
    const std::string_view owner = types.base_name(value.type);
    const bool is_in_prelude = owner == "Option" || owner == "Result";
    return fields_shape(
        types, {variant->type, value.bytes},
        is_in_prelude ? variant->name : fmt::format("{}::{}", owner, variant->name));
}

bool is_sdk_wrapper(std::string_view name) {
    return name == "BytesN" || name == "Hash" || name == "Symbol" || name == "Error" ||
           name.ends_with("Object");
}

/// The SDK's types wrap a `Val` in fields with these names. A contract's own wrapper of one is left
/// as it is written, since it starts with a tuple field or another name.
std::optional<engine::Cell> host_value_in(RustTypes& types, Typed value) {
    if (value.bytes.size() != sizeof(engine::Cell)) return std::nullopt;
    for (size_t depth = 0; depth < deepest_nesting; ++depth) {
        const std::string_view name = types.base_name(value.type);
        if (name == "Val") return static_cast<engine::Cell>(number_in(value.bytes));
        std::optional<Typed> inner = types.field(value, "obj");
        if (!inner) inner = types.field(value, "val");
        if (!inner && (depth > 0 || is_sdk_wrapper(name))) inner = types.field(value, "__0");
        if (!inner || types[inner->type].kind != Kind::structure) break;
        value = *inner;
    }
    return std::nullopt;
}

/// What a reference, a smart pointer or a cell holds.
std::optional<Typed> content_of(RustTypes& types, const Typed& value, ByteView memory) {
    if (types[value.type].kind == Kind::pointer) return types.pointee(value, memory);
    const std::string_view name = types.base_name(value.type);
    if (name == "Rc" || name == "Arc") {
        return types.field(types.pointee(types.field(value, "ptr"), memory),
                           name == "Rc" ? "value" : "data");
    }
    const std::optional<Typed> inner = types.field(value, "value");
    if ((name == "Ref" || name == "RefMut") && types.field(value, "borrow"))
        return types.pointee(inner, memory);
    const bool is_cell = (name == "Cell" || name == "RefCell") && inner &&
                         types.base_name(inner->type) == "UnsafeCell";
    return is_cell ? types.field(inner, "value") : std::nullopt;
}

/// Of a little-endian number of any length.
std::string decimal_text(Bytes number) {
    std::string text;
    do {
        unsigned carry = 0;
        for (size_t index = number.size(); index-- > 0;) {
            carry = carry << 8 | number[index];
            number[index] = static_cast<uint8_t>(carry / 10);
            carry %= 10;
        }
        text.insert(text.begin(), static_cast<char>('0' + carry));
    } while (std::ranges::any_of(number, [](uint8_t byte) { return byte != 0; }));
    return text;
}

/// Releases of `num-bigint` keep them in a `Vec`, or in an enum of one digit or a `Vec`.
// NOLINTNEXTLINE(misc-no-recursion): `deepest_nesting` bounds it
bool add_digits(Bytes& number, RustTypes& types, const Typed& value, ByteView memory,
                size_t depth = 0) {
    constexpr size_t most_bytes = 128;
    const DwarfType& type = types[value.type];
    if (type.kind == Kind::unsigned_integer) {
        number.insert(number.end(), value.bytes.begin(), value.bytes.end());
        return value.bytes.size() == type.size && number.size() <= most_bytes;
    }
    auto shape = type.kind == Kind::enumeration ? variant_shape(types, value)
                                                : collection_shape(types, value, memory);
    if (!shape || shape->kind == Shape::Kind::text || shape->count > most_bytes ||
        depth > deepest_nesting)
        return false;
    for (uint64_t index = 0; index < shape->count; ++index) {
        if (!add_digits(number, types, shape->part(index).value, memory, depth + 1)) return false;
    }
    return true;
}

/// Candid's `Principal` and `Nat`.
std::optional<std::string> candid_text(RustTypes& types, const Typed& value, ByteView memory) {
    const std::string_view name = types.base_name(value.type);
    if (name == "Principal") {
        const auto length = types.field(value, "len");
        const auto bytes = types.field(value, "bytes");
        if (!length || !bytes || bytes->bytes.size() != icp::max_principal_size)
            return std::nullopt;
        return icp::to_text(to_bytes(part_of(bytes->bytes, 0, number_in(length->bytes))));
    }
    const auto data = name == "Nat" ? types.field(types.field(value, "__0"), "data") : std::nullopt;
    Bytes number;
    if (!data || !add_digits(number, types, *data, memory)) return std::nullopt;
    return decimal_text(std::move(number));
}

Shape structure_shape(RustTypes& types, const Typed& value, ByteView memory, bool has_host) {
    if (const auto cell = has_host ? host_value_in(types, value) : std::nullopt)
        return {.kind = Shape::Kind::host_value, .host_value = *cell};
    if (auto text = candid_text(types, value, memory)) return {.text = std::move(*text)};
    return fields_shape(types, value, types.base_name(value.type));
}

}  // namespace

Shape shape_of(RustTypes& types, Typed value, ByteView memory, bool has_host) {
    for (size_t depth = 0; depth <= deepest_nesting; ++depth) {
        const DwarfType& type = types[value.type];
        if (type.kind != Kind::array && value.bytes.size() < type.size) break;
        // A raw pointer may point anywhere, so only its address is shown.
        if (type.kind == Kind::pointer &&
            (type.name.starts_with('*') || type.name.starts_with("fn(")))
            return {.text = fmt::format("{:#x}", number_in(value.bytes.first(type.size)))};
        if (const auto content = content_of(types, value, memory)) {
            value = *content;
            continue;
        }
        if (auto collection = collection_shape(types, value, memory)) return std::move(*collection);
        if (type.kind == Kind::enumeration) return variant_shape(types, value);
        if (type.kind == Kind::structure) return structure_shape(types, value, memory, has_host);
        return {.text = type.name == "()" ? "()"
                                          : scalar_text(type.kind, value.bytes.first(type.size))};
    }
    return {};
}

}  // namespace costprof::twin
