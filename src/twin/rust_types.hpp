#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "symbols/dwarf.hpp"

namespace costprof::twin {

__extension__ using Wide = unsigned __int128;

/// Bounds the work on a cycle of pointers, and on damaged types.
constexpr size_t deepest_nesting = 12;

/// A value's bytes. They are fewer than its type's size if it lies outside the memory.
struct Typed {
    symbols::TypeId type = symbols::no_type;
    ByteView bytes;
};

/// Little-endian, from the first 16 bytes.
Wide number_in(ByteView bytes);
/// As much of the range as there is.
ByteView part_of(ByteView bytes, Wide offset, Wide size);

/// Types of one twin, read once each. Every member throws `InputError` if the DWARF is damaged.
class RustTypes {
public:
    explicit RustTypes(const symbols::Dwarf& dwarf) : m_dwarf(dwarf) {}

    const symbols::DwarfType& operator[](symbols::TypeId id);
    uint64_t size(symbols::TypeId id);
    /// "&Option<Address>".
    std::string name(symbols::TypeId id);
    /// Its own name without generic arguments: "Option".
    std::string_view base_name(symbols::TypeId id);
    /// Whether it holds nothing, even behind references, as Soroban's `Env` does.
    bool is_empty(symbols::TypeId id);

    Typed member(ByteView bytes, const symbols::DwarfType::Member& member);
    /// Nothing if there is no value, or it has no such field.
    std::optional<Typed> field(const std::optional<Typed>& value, std::string_view name);
    /// The first pointer in the value, however it is wrapped. That changes between Rust releases.
    std::optional<Typed> first_pointer(const std::optional<Typed>& value, size_t depth = 0);
    /// What the first pointer in the value points to.
    std::optional<Typed> pointee(const std::optional<Typed>& value, ByteView memory);
    /// The variant that an enum's value has; null if it has none.
    const symbols::DwarfType::Member* variant(const Typed& value);

private:
    const symbols::Dwarf& m_dwarf;
    std::map<symbols::TypeId, symbols::DwarfType> m_types;
};

}  // namespace costprof::twin
