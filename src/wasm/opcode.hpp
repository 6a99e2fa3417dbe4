#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace costprof::wasm {

/// Dense, so that it can index a table; `OpcodeInfo::encoding` has the bytes.
enum class Opcode : uint16_t {
#define OPCODE(identifier, ...) identifier,
#include "wasm/opcodes.def"
#undef OPCODE
};

/// What follows the opcode. A memory access names its width in bytes, a lane the number of lanes.
enum class Immediate : uint8_t {
    none,
    block,
    index,
    two_indices,
    targets,
    type,
    types,
    zero,
    i32,
    i64,
    f32,
    f64,
    v128,
    memory1,
    memory2,
    memory4,
    memory8,
    memory16,
    memory_lane1,
    memory_lane2,
    memory_lane4,
    memory_lane8,
    lane2,
    lane4,
    lane8,
    lane16,
};

enum class Feature : uint8_t { core, floats, reference_types, tail_calls, simd };

struct OpcodeInfo {
    /// "i32.add".
    std::string_view text;
    /// With its prefix, if any, in the high byte.
    uint16_t encoding;
    Immediate immediate;
    /// See opcodes.def.
    std::string_view signature;
    Feature feature;

    /// The bytes that a load or store moves; 0 for any other instruction.
    [[nodiscard]] constexpr uint32_t access_width() const {
        if (immediate >= Immediate::memory1 && immediate <= Immediate::memory16) {
            return 1U << (static_cast<int>(immediate) - static_cast<int>(Immediate::memory1));
        }
        if (immediate >= Immediate::memory_lane1 && immediate <= Immediate::memory_lane8) {
            return 1U << (static_cast<int>(immediate) - static_cast<int>(Immediate::memory_lane1));
        }
        return 0;
    }
    [[nodiscard]] constexpr std::string_view operands() const {
        return signature.substr(0, signature.find(':'));
    }
    [[nodiscard]] constexpr std::string_view results() const {
        return signature.substr(signature.find(':') + 1);
    }
};

/// Indexed by `Opcode`.
inline constexpr auto opcode_table = std::to_array<OpcodeInfo>({
#define OPCODE(identifier, text, encoding, immediate, signature, feature) \
    {text, encoding, Immediate::immediate, signature, Feature::feature},
#include "wasm/opcodes.def"
#undef OPCODE
});

constexpr size_t opcode_count = opcode_table.size();

constexpr const OpcodeInfo& info(Opcode opcode) {
    return opcode_table[static_cast<size_t>(opcode)];
}

}  // namespace costprof::wasm
