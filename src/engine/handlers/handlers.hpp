#pragma once

// The handlers, as the translator chooses among them.

#include <array>
#include <optional>

#include "engine/op.hpp"
#include "wasm/opcode.hpp"

namespace costprof::engine {

/// Where an operand comes from.
enum class Source : uint8_t { slot, accumulator, constant };

/// One handler for each source of an operand; null where that source cannot be.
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

/// `[x][y]`. `x` is never a constant and `y` never the accumulator: such operands change places.
using BinaryForms = BySource<BySource<>>;

struct BinaryHandlers {
    BinaryForms straight;
    /// With the left operand in `y` and the right one in `x`.
    BinaryForms swapped;
};

/// Each is empty for an opcode of another kind.
BySource<> unary_handlers(wasm::Opcode opcode);
const BinaryHandlers* binary_handlers(wasm::Opcode opcode);
/// `x` is the address; a constant one is part of `y`, which is the offset plus the width.
BySource<> load_handlers(wasm::Opcode opcode);
/// `[address][value]`. The value is in `out`; a constant one is sign-extended from there.
BySource<BySource<>> store_handlers(wasm::Opcode opcode);
/// The operands are in `x`, `y` and `counter`, and `cost` is a lane. With a memory operand: as a
/// load, the vector in `counter`. A shuffle's lanes are a third operand.
Handler vector_handler(wasm::Opcode opcode);

/// What a conditional branch can test. Each stands beside its opposite.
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
    /// The same, for operands that have changed places.
    [[nodiscard]] Condition swapped() const;
};

/// When the result of this instruction is not zero, if a branch can test that itself.
std::optional<Condition> condition_of(wasm::Opcode opcode);

/// Where a branch makes the charge that it arrives at.
enum class Pays : uint8_t { never, if_taken, both_ways };

/// By `Pays`.
using BranchHandlers = std::array<Handler, 3>;

const BranchHandlers& branch_handlers(Condition condition, Source x, Source y);

/// Moves leave the accumulator alone.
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
    /// Takes `cost`; `y` is whether an overdrawn tank traps here.
    Handler charge;
    /// A charge of nothing, at which an overdrawn tank traps.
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
    /// `out` is where this frame's parameters begin; the next operation, a return for when the
    /// callee is foreign, counts the arguments in its `counter`.
    Handler tail_call;
    Handler tail_call_indirect;
    Handler return_nothing;
    /// `y` goes to the `out` of the call.
    BySource<> return_one;
    /// As a range move.
    Handler return_many;
    /// The operands begin at `x`; `cost` is the bytes per unit of fuel. An `instruction` follows.
    Handler memory_copy;
    Handler memory_fill;
    /// For the executor. `y` is the opcode, `x` its first operand; `out` and `cost` its indices.
    Handler instruction;
    Handler finish;
};

extern const MoveHandlers move_handlers;
extern const ControlHandlers control_handlers;

/// Runs from `op`, on `core.registers`, until a handler sets `core.exit`.
void run_handlers(const Op* op, Core& core);

/// Gives common neighbours one handler. Whatever tells operations by their handlers comes first.
/// Slots from `first_operand` on are the operand stack's, and are read only once.
void pair_handlers(std::span<Op> ops, Slot first_operand);

bool is_tail_call(const Op& op);

/// Makes the call at `op` through `link`, once it is known to fit. Returns where to go on.
const Op* enter_call(const Op* op, Registers& r, Link& link);

}  // namespace costprof::engine
