#pragma once

#include <algorithm>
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

    bool operator==(const StackFrame&) const = default;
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

/// An argument or a local variable, as a Rust programmer writes it.
struct Variable {
    std::string name;
    std::string type;
    std::string value;

    bool operator==(const Variable&) const = default;
};

struct TwinFrame {
    Position at;
    /// For the function, then for each that is inlined there. Empty in the outer frames of a very
    /// deep stack.
    std::vector<std::vector<Variable>> variables;
};

/// One contract's part of a failure's stack, as its debug twin has it.
struct TwinStack {
    /// The site that this part follows in `Failure::stack`. The root for a canister, whose twin
    /// only lends its variables.
    NodeId site = root_node;
    /// Which of the run's invocations it is, and which of its host calls was in progress.
    uint32_t invocation = 0;
    std::optional<uint32_t> host_call;
    /// Where the twin ended, if no host call was in progress.
    Position exit;

    /// Outermost first; empty if the twin cannot show this moment. For an error that was returned,
    /// the frames at the line that made it.
    std::vector<TwinFrame> frames;
    /// The panic's own text.
    std::string panic;
};

/// What came into the failing contract. Which of these is the cause depends on the code that
/// failed. Each is a sentence without its full stop, or empty.
struct Inputs {
    /// An argument that does not fit the contract's spec.
    std::string bad_argument;
    /// Whether that would show only once the contract reads an item of it.
    bool is_bad_item = false;
    /// At most one of these three is set, for the last storage read or call.
    std::string absent;
    std::string stored;
    std::string returned;
    /// Whether that value is a `None` or a `()`.
    bool is_void = false;
    /// The fields that were wanted of that value, and that it lacks.
    std::vector<std::string> missing_fields;
    /// The last item that was taken from a vector or a map.
    std::string item;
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
    Inputs inputs;
    /// Outermost first, for the contracts on the stack that have a twin.
    std::vector<TwinStack> twins;
};

/// Merged panic paths share their last instruction, so the branches and the twins tell them apart.
template <typename Raised>
bool is_same_place(const Raised& a, const Raised& b) {
    return a.stack == b.stack &&
           std::ranges::equal(a.twins, b.twins, {}, &TwinStack::exit, &TwinStack::exit);
}

}  // namespace costprof::record
