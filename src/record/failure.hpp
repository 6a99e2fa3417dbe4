#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "record/ids.hpp"

namespace costprof::record {

/// One frame of the real stack. Recursive frames may share one node of the tree.
struct StackFrame {
    NodeId node = root_node;
    /// The instruction being executed: the call, in all but the innermost Wasm frame.
    CodeOffset offset = no_offset;
    /// The last `br_if`, `if` or `br_table` that this frame executed, taken or not.
    CodeOffset last_branch = no_offset;
};

enum class FailureKind : uint8_t {
    unreachable,    ///< the instruction; usually a panic
    trap,           ///< any other trap of the engine or the System API; `name` says which
    explicit_trap,  ///< `ic0.trap`; `message` is the canister's text
    cpu_limit,
    memory_limit,
    call_depth,
    contract_error,  ///< `name` is "Contract #3 InsufficientBalance"; `message` its doc comment
    host_error,      ///< `name` is "Auth InvalidAction"; `message` is the host's own
    interrupted,
};

/// A failure as the run saw it, before any symbol is read.
struct Failure {
    FailureKind kind = FailureKind::unreachable;
    /// The part of the label after the colon, for the kinds that have one: "MemoryOutOfBounds".
    std::string name;
    /// The chain's own error text: "Error(WasmVm, InvalidAction)".
    std::string error;
    std::string message;
    /// More explanation from the chain, such as the key, or the limit and how far it was exceeded.
    std::vector<std::string> details;
    /// Outermost first, without the root, across contracts, native frames included.
    std::vector<StackFrame> stack;
    /// For a caught failure: how often it happened at this place.
    uint64_t times = 1;
};

}  // namespace costprof::record
