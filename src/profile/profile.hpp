#pragma once

// The data model: a saved profile holds exactly this, and reports read nothing else.

#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "record/effects.hpp"
#include "record/facts.hpp"
#include "record/failure.hpp"

namespace costprof::profile {

using record::Cost;
using record::Facts;
using record::Platform;

using FrameId = uint32_t;
using StackId = uint32_t;
using FileId = uint32_t;

constexpr StackId root_stack = 0;
constexpr FileId no_file = std::numeric_limits<FileId>::max();

struct SourceFile {
    /// "src/pool.rs", "soroban-sdk-29.0.1/src/vec.rs", "library/core/src/option.rs".
    /// Two contracts can each have a "src/lib.rs"; those are two files.
    std::string path;
    /// The contract whose lines these are. Contracts share only a library's file.
    std::string contract;
    /// The text, if it was found.
    std::optional<std::string> text;
    /// Where it was found on this machine. This alone is not saved.
    std::string found_at;
};

struct Location {
    FileId file = no_file;
    /// 0: not known.
    uint32_t line = 0;

    auto operator<=>(const Location&) const = default;
};

enum class FrameKind : uint8_t {
    root,
    function,  ///< "[pool] swap (src/pool.rs:88)"
    inlined,   ///< the same text, but no call was made
    host,      ///< "[host] put_contract_data"
    builtin,   ///< "[USDC] transfer"
    overhead,  ///< "[host] instantiate token"
    loop,    ///< "[LOOP] (src/lib.rs:78)", or "[RECURSION] (src/lib.rs:78)"; `function` is the tag
    label,   ///< "[PANIC: Overflow]"; `function` is the whole label
    caught,  ///< a label of a failure that a caller handled: "[PANIC: Overflow] (caught)"
};

struct Frame {
    FrameKind kind = FrameKind::root;
    std::string contract;
    std::string function;
    Location declared;
    /// The optimiser merged it with another function, which may be the one that ran.
    bool uncertain = false;
    /// One part of its parent's cost, as "[host] imports" is. Rankings count it for the parent.
    bool is_part = false;
    /// A library's function, with all that it calls. Its cost counts for the line that called it.
    bool is_library = false;

    auto operator<=>(const Frame&) const = default;
};

/// An interned (parent, frame, line). A function with cost on three lines has three stacks, and a
/// callee's parent is the one whose line called it. A flamegraph merges siblings of one frame.
struct Stack {
    StackId parent = root_stack;
    FrameId frame = 0;
    /// The line being executed in this frame.
    Location at;
    /// Over all stacks this sums to the profile's totals.
    Cost self;
    uint64_t host_calls = 0;
    /// The part of `self.cpu` that was billed for instructions that did not run.
    uint64_t unexecuted = 0;
    /// How often the line ran: its most executed instruction's count.
    uint64_t executions = 0;
    /// Summed over the siblings of one frame: how often the frame was called. 0 if inlined.
    uint64_t calls = 0;
    std::map<std::string, Cost> by_cost_type;
    /// The optimiser merged or moved this code, and it may belong to another line than `at`.
    bool uncertain = false;
    /// Over all stacks this sums to the whole fee. In a profile from before fees had lines it is 0.
    uint64_t fee = 0;
};

struct BacktraceFrame {
    /// Empty for a host function.
    std::string contract;
    std::string function;
    FrameKind kind = FrameKind::function;
    Location at;
    uint32_t column = 0;
    /// In the Code section; 0 for a frame without Wasm.
    uint32_t offset = 0;
    /// Whether it belongs to an SDK or the standard library.
    bool library = false;
    /// How many times in a row this frame occurs on the stack.
    uint32_t repeats = 1;
    /// As for a stack.
    bool uncertain = false;
    /// From a debug twin. A frame that repeats has those of its innermost call.
    std::vector<record::Variable> variables;
};

/// The loop or recursion that used up the budget.
struct Runaway {
    bool recursion = false;
    std::string contract;
    std::string function;
    Location at;
    /// Iterations, or recursive calls.
    uint64_t iterations = 0;
    Cost cost;
};

struct Failure {
    /// Exactly as reports show it: "[PANIC: Overflow]".
    std::string label;
    /// The chain's own error: "Error(WasmVm, InvalidAction)".
    std::string error;
    /// One sentence: the panic's text, the error's doc comment, the host's message.
    std::string message;
    std::vector<std::string> details;
    /// Why the label or the line is inferred rather than certain; empty if both are certain.
    std::string doubt;
    /// "cpu", "memory" or "call_depth", if a limit ended the run.
    std::string limit;
    /// Innermost first.
    std::vector<BacktraceFrame> backtrace;
    /// The frame of `backtrace` whose line is to be quoted.
    std::optional<uint32_t> culprit;
    /// Other lines that may be the cause, such as where an optimiser merged checks.
    std::vector<BacktraceFrame> candidates;
    std::optional<Runaway> runaway;
    /// The stack that ends in the label.
    StackId stack = root_stack;
    uint64_t times = 1;
};

struct ContractInfo {
    std::string name;
    std::string address;
    std::string code_hash;
    /// "dwarf", "names", "exports" or "builtin".
    std::string symbols;
    /// The file that the symbols came from, as the user would type it.
    std::string symbols_from;
};

struct StorageAccess {
    /// "read", "write", "remove" or "extend".
    std::string kind;
    std::string contract;
    std::string key;
    Location at;
    uint64_t times = 0;
    bool uncertain = false;
};

struct TraceEvent {
    /// "call", "return" or "fail".
    std::string kind;
    std::string contract;
    std::string function;
    std::string text;
    /// The contract whose code `offset` and `at` are in; empty if there is none.
    std::string site_contract;
    uint32_t offset = 0;
    Location at;
    Cost cost_so_far;
    bool uncertain = false;
};

struct SourceLine {
    Location at;
    /// As for a stack.
    bool uncertain = false;
};

/// A fact, and the line that caused it, if one did.
template <typename Fact>
struct AtLine : Fact {
    SourceLine line;
};

struct Savings {
    uint64_t cpu = 0;
    uint64_t memory = 0;
    uint64_t fee = 0;
};

struct Advice {
    /// Stable; docs/advice.md lists them.
    std::string kind;
    /// Its first line says what was found and what to change, and can stand alone.
    std::string message;
    Savings saves;
    /// Whether the call was run again with the change.
    bool measured = false;
    SourceLine line;
};

struct Profile {
    std::string name;
    Cost totals;
    Facts facts;
    std::vector<ContractInfo> contracts;
    std::vector<SourceFile> files;
    std::vector<Frame> frames;
    /// The first is the root; parents come before their children.
    std::vector<Stack> stacks;
    std::optional<Failure> failure;
    std::vector<Failure> caught;
    std::vector<StorageAccess> storage;
    std::vector<TraceEvent> trace;
    uint64_t trace_dropped = 0;
    std::vector<AtLine<record::Entry>> entries;
    std::vector<AtLine<record::CallTreeRow>> call_tree;
    uint64_t call_tree_dropped = 0;
    std::vector<record::Authorisation<AtLine<record::AuthorisedCall>>> authorisations;
    std::vector<AtLine<record::Refusal>> refusals;
    /// The best first.
    std::vector<Advice> advice;
};

}  // namespace costprof::profile
