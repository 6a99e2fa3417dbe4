#pragma once

// Runs a function and counts its cost into a record:
//
//     auto program = std::make_shared<Program>(wasm::decode(bytes), schedule);
//     Instance instance(program);
//     if (instance.link(imports) != LinkError::none) ...
//     Machine machine(&record);
//     machine.set_fuel(25'000'000);
//     Outcome outcome = machine.call(*instance.exported_function("f"), arguments);

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "engine/instance.hpp"
#include "record/record.hpp"

namespace costprof::engine {

/// Where a call is attached in the record's tree. Calls with the same placement share their nodes.
struct Placement {
    record::NodeId parent = record::root_node;
    /// The instruction in `parent` that led to it, if that is a Wasm function.
    record::CodeOffset call_site = record::no_offset;
    record::ContractId contract = record::no_contract;
    /// How many of the record's CPU units one unit of fuel is worth.
    uint64_t cpu_per_fuel = 1;
};

struct Outcome {
    Trap trap = Trap::none;
    std::vector<Cell> results;
    /// After a trap: `Machine::freeze` at that moment.
    std::vector<record::StackFrame> stack;
    /// After a return: the function's frame, at the instruction that returned. Only `node` is set
    /// if the function has tail calls or several results.
    record::StackFrame exit;
};

/// A Wasm frame, as a debugger sees it.
struct FrameState {
    uint32_t function = 0;
    record::CodeOffset offset = record::no_offset;
    /// By index, parameters first. A v128 gives its low half. One that was never set is arbitrary,
    /// unless the function has stop points.
    std::vector<Cell> locals;
};

/// The state of a call that is paused. It is valid until the call goes on.
struct PausedCall {
    /// Outermost first.
    std::vector<FrameState> frames;
    /// Of the innermost frame, from the bottom, if its instruction has a stop point.
    std::vector<Cell> operands;
    std::vector<Cell> globals;
    /// While a checkpoint is open, read it under `UncountedReads`.
    ByteView memory;
};

class Executor;

/// The stacks and the fuel of one run, through any number of instances and nested calls.
class Machine {
public:
    /// Without a record, code runs the same way and every node is the root. A record must outlive
    /// the last call. Its counts are complete whenever no call is in progress, and stay valid after
    /// the machine is destroyed.
    explicit Machine(record::Record* record = nullptr);
    ~Machine();
    Machine(const Machine&) = delete;
    Machine& operator=(const Machine&) = delete;

    /// The arguments match the function's type.
    Outcome call(const Function& function, std::span<const Cell> arguments,
                 const Placement& placement = {});

    /// All calls, nested ones too, share this fuel, which starts at the maximum. Host functions and
    /// limiters see its current value. A host function that takes fuel must record that cost
    /// itself.
    [[nodiscard]] int64_t fuel() const;
    void set_fuel(int64_t fuel);

    /// In a host function or limiter: the innermost Wasm frame, at the instruction that it is
    /// executing. With no call in progress: the root and no offset. It takes constant time.
    [[nodiscard]] record::StackFrame position() const;

    /// The full stack, outermost first, with recursion not folded. Each call in progress is
    /// preceded by the native nodes that it was placed under. It ends at `position`, so a host
    /// function must add its own node.
    [[nodiscard]] std::vector<record::StackFrame> freeze() const;

    /// `keep_going` is called after every few million units of fuel that Wasm code uses. If it
    /// returns false, the run stops with `Trap::interrupted`. It may read `fuel`.
    void set_poll(std::function<bool()> keep_going);

    /// Set it while no call is in progress.
    void set_inspector(Inspector inspector);
    /// In a callback or a host function: the innermost call in progress, with at most that many of
    /// its innermost frames.
    [[nodiscard]] PausedCall paused_call(size_t most_frames = SIZE_MAX) const;

private:
    std::unique_ptr<Executor> m_executor;
};

}  // namespace costprof::engine
