#pragma once

// Takes a value apart as its source sees it: a `Vec` is its items, and not a pointer and a length.

#include <functional>
#include <optional>
#include <string>

#include "engine/instance.hpp"
#include "twin/rust_types.hpp"

namespace costprof::twin {

/// A longer value ends in "…".
constexpr size_t longest_value = 400;

struct Shape {
    enum class Kind : uint8_t { text, host_value, list, set, map, tuple, fields };
    struct Part {
        Typed value;
        /// For a field, and for a map's entry.
        std::string name;
        Typed key;
    };

    Kind kind = Kind::text;
    /// All of it, or the name before its fields.
    std::string text = "…";
    engine::Cell host_value = 0;
    uint64_t count = 0;
    std::function<Part(uint64_t)> part;
};

/// `memory` is what its pointers point into. With `has_host`, Soroban's values are left to the
/// host.
Shape shape_of(RustTypes& types, Typed value, ByteView memory, bool has_host);

/// Nothing unless it is a slice, a string or one of the standard collections.
std::optional<Shape> collection_shape(RustTypes& types, const Typed& value, ByteView memory);

}  // namespace costprof::twin
