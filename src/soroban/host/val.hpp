#pragma once

// A `Val` is how Wasm and the host pass a value: 64 bits, of which the low byte is a tag. An
// object's handle is in the high half. Each invocation has its own handles, apart from the host's.

#include <cstdint>

namespace costprof::soroban::host::val {

constexpr uint64_t false_value = 0;
constexpr uint64_t true_value = 1;
constexpr uint64_t void_value = 2;

/// A handle, a `u32`, or an error's code.
constexpr uint32_t major(uint64_t value) {
    return static_cast<uint32_t>(value >> 32);
}

constexpr bool is_error(uint64_t value) {
    return static_cast<uint8_t>(value) == 3;
}

constexpr bool is_object(uint64_t value) {
    return static_cast<uint8_t>(value) >= 64;
}

constexpr uint64_t of_u32(uint32_t number) {
    return uint64_t{number} << 32 | 4;
}

/// For reading only: the host goes by the object's own type, whatever the tag.
constexpr uint64_t object(uint32_t handle) {
    return uint64_t{handle} << 32 | 75;
}

/// Any other value than an object is kept.
constexpr uint64_t with_handle(uint64_t value, uint32_t handle) {
    return is_object(value) ? uint64_t{handle} << 32 | static_cast<uint32_t>(value) : value;
}

}  // namespace costprof::soroban::host::val
