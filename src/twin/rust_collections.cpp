// The layouts of the standard library's collections.

#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <vector>

#include "twin/rust_shapes.hpp"

namespace costprof::twin {

namespace {

using symbols::TypeId;
using Parts = std::vector<Shape::Part>;

uint64_t count_in(const Typed& value) {
    return static_cast<uint64_t>(number_in(value.bytes));
}

/// Item `index` is at `(head + index) % capacity`.
Shape list_shape(RustTypes& types, TypeId item, ByteView items, uint64_t count, uint64_t head = 0,
                 uint64_t capacity = UINT64_MAX) {
    return {.kind = Shape::Kind::list,
            .count = count,
            .part = [=, size = types.size(item)](uint64_t index) {
                const Wide at = (Wide{head} + index) % std::max<uint64_t>(capacity, 1);
                return Shape::Part{{item, part_of(items, at * size, size)}};
            }};
}

/// `first` gives up to that many entries, and is asked again when later ones are wanted.
Shape entries_shape(Shape::Kind kind, uint64_t count, std::function<Parts(size_t)> first) {
    return {.kind = kind,
            .count = count,
            .part = [kind, first = std::move(first),
                     known = std::make_shared<Parts>()](uint64_t index) -> Shape::Part {
                constexpr size_t at_first = 100;
                if (index >= known->size()) *known = first(2 * index + at_first);
                if (index >= known->size()) return {};
                const Shape::Part& entry = (*known)[index];
                return kind == Shape::Kind::set ? Shape::Part{entry.key} : entry;
            }};
}

/// A slice, a `&str`, a `Vec`, a `VecDeque` or a `String`.
std::optional<Shape> sequence_shape(RustTypes& types, const Typed& value, ByteView memory) {
    const std::string& name = types[value.type].name;
    const bool is_string = name == "String";
    const Typed holder = is_string ? types.field(value, "vec").value_or(value) : value;
    const std::string_view owner = types.base_name(holder.type);
    std::optional<Typed> data = types.field(holder, "data_ptr");
    std::optional<Typed> length = types.field(holder, "length");
    const TypeId item = data ? types[data->type].target : types[holder.type].target;
    const std::optional<Typed> buffer = types.field(holder, "buf");
    if (owner == "Vec" || owner == "VecDeque") {
        data = types.first_pointer(buffer);
        length = types.field(holder, "len");
    }
    if (!data || !length) return std::nullopt;
    const ByteView items = part_of(memory, number_in(data->bytes), memory.size());
    const uint64_t count = count_in(*length);
    if (is_string || name.ends_with("&str") || name == "&mut str") {
        const ByteView text = part_of(items, 0, std::min<uint64_t>(count, longest_value));
        return Shape{.text = fmt::format("\"{}\"", as_text(text))};
    }
    if (owner != "VecDeque") return list_shape(types, item, items, count);
    const auto head = types.field(holder, "head");
    auto capacity = types.field(types.field(buffer, "inner"), "cap");
    if (!capacity) capacity = types.field(buffer, "cap");
    if (!head || !capacity) return std::nullopt;
    return list_shape(types, item, items, count, count_in(*head), count_in(*capacity));
}

class TreeWalk {
public:
    TreeWalk(RustTypes& types, ByteView memory, TypeId node, uint64_t pointer_size, size_t most)
        : m_types(types),
          m_memory(memory),
          m_node(node),
          m_pointer_size(pointer_size),
          m_most(most) {}

    /// An inner node is a leaf, followed by the pointers to its children.
    // NOLINTNEXTLINE(misc-no-recursion): the caller bounds the height
    void add(Wide address, uint64_t height) {
        const uint64_t size = m_types.size(m_node);
        const Typed node{m_node, part_of(m_memory, address, size)};
        const auto length = m_types.field(node, "len");
        const auto keys = m_types.field(node, "keys");
        const auto values = m_types.field(node, "vals");
        // Only the root of a tree without entries is empty, which ends a walk through garbage.
        if (!length || !keys || !values || count_in(*length) == 0) return;
        const uint64_t count = std::min(count_in(*length), m_types[keys->type].count);
        for (uint64_t index = 0; index <= count && entries.size() < m_most; ++index) {
            const Wide edge = address + size + Wide{index} * m_pointer_size;
            if (height > 0) add(number_in(part_of(m_memory, edge, m_pointer_size)), height - 1);
            if (index < count && entries.size() < m_most)
                entries.push_back({.value = slot(*values, index), .key = slot(*keys, index)});
        }
    }

    Parts entries;

private:
    /// Of an array of `MaybeUninit<T>`.
    Typed slot(const Typed& array, uint64_t index) {
        const TypeId item = m_types[m_types[array.type].target].target;
        const uint64_t size = m_types.size(item);
        return {item, part_of(array.bytes, Wide{index} * size, size)};
    }

    RustTypes& m_types;
    ByteView m_memory;
    TypeId m_node;
    uint64_t m_pointer_size;
    size_t m_most;
};

std::optional<Shape> tree_shape(RustTypes& types, const std::optional<Typed>& map, ByteView memory,
                                Shape::Kind kind) {
    constexpr uint64_t most_levels = 32;
    const auto length = types.field(map, "length");
    const auto root = types.field(map, "root");
    const auto* variant = root ? types.variant(*root) : nullptr;
    if (!length || variant == nullptr) return std::nullopt;
    const auto top = types.field(Typed{variant->type, root->bytes}, "__0");
    const auto height = types.field(top, "height");
    const auto node = types.first_pointer(types.field(top, "node"));
    if (!height || !node) return Shape{.kind = kind};
    return entries_shape(kind, count_in(*length), [=, &types](size_t most) {
        TreeWalk walk(types, memory, types[node->type].target, node->bytes.size(), most);
        walk.add(number_in(node->bytes), std::min(count_in(*height), most_levels));
        return std::move(walk.entries);
    });
}

/// The buckets lie below the control bytes, the first one highest.
std::optional<Shape> table_shape(RustTypes& types, const std::optional<Typed>& map, ByteView memory,
                                 Shape::Kind kind) {
    constexpr uint8_t unused = 0x80;
    const auto table = types.field(map, "table");
    const auto inner = types.field(table, "table");
    const auto control = types.first_pointer(types.field(inner, "ctrl"));
    const auto mask = types.field(inner, "bucket_mask");
    const auto items = types.field(inner, "items");
    if (!control || !mask || !items) return std::nullopt;
    return entries_shape(kind, count_in(*items), [=, &types](size_t most) {
        const TypeId pair = types[table->type].target;
        const uint64_t size = types.size(pair);
        const Wide address = number_in(control->bytes);
        const ByteView states = part_of(memory, address, number_in(mask->bytes) + 1);
        Parts entries;
        for (size_t index = 0; index < states.size() && entries.size() < most; ++index) {
            if ((states[index] & unused) != 0) continue;
            const Typed bucket{pair, part_of(memory, address - Wide{index + 1} * size, size)};
            entries.push_back({.value = types.field(bucket, "__1").value_or(Typed{}),
                               .key = types.field(bucket, "__0").value_or(Typed{})});
        }
        return entries;
    });
}

}  // namespace

std::optional<Shape> collection_shape(RustTypes& types, const Typed& value, ByteView memory) {
    using enum Shape::Kind;
    const symbols::DwarfType& type = types[value.type];
    if (type.kind == symbols::DwarfType::Kind::array)
        return list_shape(types, type.target, value.bytes, type.count);
    if (type.kind != symbols::DwarfType::Kind::structure) return std::nullopt;
    const std::string_view name = types.base_name(value.type);
    if (name == "BTreeMap") return tree_shape(types, value, memory, map);
    if (name == "BTreeSet") return tree_shape(types, types.field(value, "map"), memory, set);
    if (name == "HashMap") return table_shape(types, types.field(value, "base"), memory, map);
    if (name == "HashSet")
        return table_shape(types, types.field(types.field(value, "base"), "map"), memory, set);
    return sequence_shape(types, value, memory);
}

}  // namespace costprof::twin
