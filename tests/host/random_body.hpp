#pragma once

// Random function bodies, and the shape of the module that they need around them.

#include <optional>
#include <random>
#include <vector>

#include "support/bytes.hpp"
#include "wasm/module.hpp"
#include "wasm/opcode.hpp"

namespace costprof::testing {

/// Writes the binary format.
struct Assembler {
    Bytes bytes;

    Assembler& byte(uint8_t value);
    Assembler& number(uint64_t value);
    Assembler& signed_number(int64_t value);
    Assembler& sized(ByteView content);
    Assembler& op(wasm::Opcode opcode);
    Assembler& op(wasm::Opcode opcode, uint64_t index) { return op(opcode).number(index); }
    Assembler& constant(wasm::ValueType type, int64_t value);
};

/// Imported in this order.
enum HostCall : uint32_t { obj_from_u64, obj_to_u64, bytes_from_memory, host_call_count };

struct ModuleShape {
    /// Of data and of elements: one active segment, then passive ones.
    static constexpr uint32_t segments = 3;
    static constexpr uint32_t segment_length = 8;
    /// Even globals and locals are `i32`, odd ones `i64`.
    static constexpr uint32_t globals = 4;

    /// Function `i` has type `i`; imports come first. Table slot `i` starts as function `i`.
    std::vector<wasm::FunctionType> types;
};

/// With its locals. It mostly calls later functions, and mostly runs to its end.
Bytes random_body(const ModuleShape& shape, uint32_t function, std::mt19937_64& random);

}  // namespace costprof::testing
