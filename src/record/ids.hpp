#pragma once

#include <compare>
#include <cstdint>
#include <limits>

namespace costprof::record {

using NodeId = uint32_t;
using ContractId = uint32_t;
using CodeId = uint32_t;

/// Bytes from the start of the Code section's payload, as DWARF counts them. Removing custom
/// sections does not move it.
using CodeOffset = uint32_t;

constexpr NodeId root_node = 0;
constexpr ContractId no_contract = std::numeric_limits<ContractId>::max();
constexpr CodeId no_code = std::numeric_limits<CodeId>::max();
/// The payload starts with the function count, so 0 is never an instruction.
constexpr CodeOffset no_offset = 0;

/// An instruction in a Wasm function's node.
struct Position {
    NodeId node = root_node;
    CodeOffset offset = no_offset;

    auto operator<=>(const Position&) const = default;
};

}  // namespace costprof::record
