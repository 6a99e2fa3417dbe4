#pragma once

// The host functions that take addresses in linear memory. Their arguments are `Val`s.

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/instance.hpp"

namespace costprof::soroban::host {

/// Whether the argument is an address, which differs between two builds of one contract.
bool is_address_argument(std::string_view function, size_t argument);

struct MemoryRange {
    uint32_t address = 0;
    uint64_t size = 0;

    [[nodiscard]] bool fits(ByteView memory) const { return address + size <= memory.size(); }
};

/// What the function writes when it succeeds.
std::optional<MemoryRange> written_range(std::string_view function,
                                         std::span<const engine::Cell> arguments);

/// What a function that makes an object from linear memory reads: for a map, its values.
std::optional<MemoryRange> copied_range(std::string_view function,
                                        std::span<const engine::Cell> arguments);

/// Whether it writes the items of a vector, or the fields of a map, which is its first argument.
inline bool is_unpacking(std::string_view function) {
    return function.ends_with("_unpack_to_linear_memory");
}

/// The names of the fields, given the arguments of a function that unpacks a map.
std::vector<std::string> unpacked_fields(std::span<const engine::Cell> arguments, ByteView memory);

}  // namespace costprof::soroban::host
