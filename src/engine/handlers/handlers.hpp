#pragma once

// The tables from which the translator picks each operation's handler.

#include <array>
#include <optional>

#include "engine/op.hpp"
#include "wasm/opcode.hpp"

namespace costprof::engine {

/// Where an operand comes from.
enum class Source : uint8_t { slot, accumulator, constant };

/// One handler for each source of an operand; null where that source is not supported.
template <typename Choice = Handler>
struct BySource {
    Choice slot{};
    Choice accumulator{};
    Choice constant{};

    [[nodiscard]] const Choice& operator[](Source source) const {
        if (source == Source::slot) return slot;
        return source == Source::accumulator ? accumulator : constant;
    }
};

/// Indexed `[x][y]`. `x` is never a constant and `y` never the accumulator: the translator swaps
/// such operands.
using BinaryForms = BySource<BySource<>>;

struct BinaryHandlers {
    BinaryForms straight;
    /// With the left operand in `y` and the right one in `x`.
    BinaryForms swapped;
};

/// These lookups return nothing for an opcode of another kind.
BySource<> unary_handlers(wasm::Opcode opcode);
const BinaryHandlers* binary_handlers(wasm::Opcode opcode);
/// `x` is the address, and `y` the offset plus the width. A constant address is added to `y`.
BySource<> load_handlers(wasm::Opcode opcode);
/// `[address][value]`. The value is in `out`; a constant one is sign-extended from there.
BySource<BySource<>> store_handlers(wasm::Opcode opcode);
/// The operands are in `x`, `y` and `counter`, and `cost` is a lane index. Memory instructions use
/// `x` and `y` as a load does, with the vector in `counter`. A shuffle's lanes are a third operand.
Handler vector_handler(wasm::Opcode opcode);

/// What a conditional branch can test. Opposites are adjacent, so flipping bit 0 negates a test.
enum class Test : uint8_t {
    equal,
    not_equal,
    less,
    not_less,
    greater,
    not_greater,
    less_signed,
    not_less_signed,
    greater_signed,
    not_greater_signed,
    no_common_bits,
    common_bits,
};

struct Condition {
    Test test = Test::not_equal;
    bool is64 = false;

    [[nodiscard]] Condition opposite() const {
        return {static_cast<Test>(static_cast<uint8_t>(test) ^ 1), is64};
    }
    /// The equivalent condition with the operands swapped.
    [[nodiscard]] Condition swapped() const;
};

/// The test for this instruction's result being non-zero, if a branch can make it directly.
std::optional<Condition> condition_of(wasm::Opcode opcode);

/// When a branch also pays the charge at its destination.
enum class Pays : uint8_t { never, if_taken, both_ways };

/// Indexed by `Pays`.
using BranchHandlers = std::array<Handler, 3>;

const BranchHandlers& branch_handlers(Condition condition, Source x, Source y);

/// Moves do not change the accumulator.
struct MoveHandlers {
    /// `y` to `out`.
    BySource<> one;
    /// `[y][x]`: `y` to `out`, then `x` to `counter`. A constant `x` is zero-extended.
    BySource<BySource<>> two;
    /// `y` cells, from `x` down to `out`.
    Handler range;
    /// Zeroes `y` cells from `out`.
    Handler clear;
    /// `[x][y][counter]`: `y` if `x` is not zero, else `counter`.
    BySource<BySource<BySource<>>> select;
    Handler select_vector;
    /// `y` is the global, `counter` which of its cells.
    Handler global_get;
    BySource<> global_set;
};

struct ControlHandlers {
    Handler unreachable;
    /// Takes `cost` from the fuel; `y` is whether negative fuel traps here.
    Handler charge;
    /// Charges nothing, but traps if the fuel is negative.
    Handler check;
    Handler jump;
    Handler counted_jump;
    /// `y` + 1 entries follow, each like a counted jump.
    BySource<> table;
    /// `x` is the callee's frame, and `y` the function. An indirect call has its element in slot
    /// `x`, its type in `y` and its table in `cost`.
    Handler call;
    Handler call_indirect;
    Handler call_import;
    /// `out` is where this frame's parameters begin. The next operation is a return, used when the
    /// callee is in the host or another instance; its `counter` is the number of argument cells.
    Handler tail_call;
    Handler tail_call_indirect;
    Handler return_nothing;
    /// `y` goes to the `out` of the call.
    BySource<> return_one;
    /// Takes the same fields as `MoveHandlers::range`.
    Handler return_many;
    /// The operands begin at `x`; `cost` is the bytes per unit of fuel. An `instruction` follows.
    Handler memory_copy;
    Handler memory_fill;
    /// Hands an instruction to the executor. `y` is the opcode, `x` its first operand, and `out`
    /// and `cost` its indices.
    Handler instruction;
    /// `y` is the `StopPoint`. The operand stack is the `counter` cells from `x` on.
    Handler stop_point;
    Handler finish;
};

extern const MoveHandlers move_handlers;
extern const ControlHandlers control_handlers;

/// Runs from `op`, on `core.registers`, until a handler sets `core.exit`.
void run_handlers(const Op* op, Core& core);

/// Gives common pairs of adjacent operations one handler. Call this last: it replaces the handlers
/// that other passes compare. Slots from `first_operand` on belong to the operand stack, so each
/// value there is read only once.
void pair_handlers(std::span<Op> ops, Slot first_operand);

bool is_tail_call(const Op& op);

/// Makes the call at `op` through `link`, and returns the next operation. The caller has checked
/// that the frame fits on the stack.
const Op* enter_call(const Op* op, Registers& r, Link& link);

}  // namespace costprof::engine
