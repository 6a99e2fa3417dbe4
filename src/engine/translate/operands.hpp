#pragma once

#include <optional>
#include <vector>

#include "engine/translate/assembler.hpp"

namespace costprof::engine {

/// One cell of the operand stack, as the translator knows it.
struct Operand {
    /// The slot that belongs to this stack position.
    Slot home = 0;
    /// Where the value is now: in `home`, or still in a local.
    Slot slot = 0;
    std::optional<Cell> constant;
    /// The second cell of a v128.
    bool is_upper = false;
};

/// An operand as a handler takes it.
struct Input {
    Source source = Source::slot;
    /// A slot or a constant.
    Cell field = 0;

    [[nodiscard]] Slot slot() const { return static_cast<Slot>(field); }
};

/// A scalar instruction and its operands. One that has a single operand has a zero on the right.
struct Expression {
    wasm::Opcode opcode = wasm::Opcode::nop;
    Operand left;
    Operand right{.constant = 0};
};

/// The operand stack during translation. Constants and `local.get` emit no code. They stay here
/// until an operation uses them, or until they must be "settled": copied to their home slots.
class Operands {
public:
    Operands(Assembler& code, Slot base) : m_code(code), m_base(base) {}

    [[nodiscard]] uint32_t height() const { return static_cast<uint32_t>(m_stack.size()); }
    [[nodiscard]] uint32_t max_height() const { return m_max_height; }
    [[nodiscard]] Slot home(uint32_t height) const { return m_base + static_cast<Slot>(height); }
    [[nodiscard]] const Operand& top() const { return m_stack.back(); }

    void push_constant(Cell value, bool is_upper = false);
    void push_local(Slot slot, bool is_upper = false);
    /// Pushes values that are already in their home slots.
    void push_settled(std::span<const wasm::ValueType> types);
    Operand pop();
    void shrink_to(uint32_t height);

    /// Emits an operation that leaves one cell in `out` and the accumulator, and pushes that.
    void produce(Op op, const Expression& expression = {});
    /// The expression behind `operand`, if the last operation produced it and nothing has used it
    /// yet. Otherwise null.
    [[nodiscard]] const Expression* fresh(const Operand& operand) const;
    /// Removes the last operation, so that it can be fused into the next.
    Expression undo();

    /// Moves the top cells to their home slots, and returns the first of those.
    Slot settle_top(uint32_t cells);
    /// Settles every operand that is still in a local, since later code might change the local.
    void settle_locals();
    /// Copies the top cells down to `to` without popping them.
    void copy_top(uint32_t cells, Slot to);
    /// Pops into a local.
    void store_local(Slot slot);

    [[nodiscard]] Input input(const Operand& operand) const;
    /// Like `input`, but settles a constant in its slot first.
    Input variable(const Operand& operand);
    /// Like `input`, but never uses the accumulator.
    [[nodiscard]] static Input stored(const Operand& operand);
    /// Pops a v128, and returns the first of its two slots.
    Slot pop_vector();

    /// Call this where a jump can land, or where the accumulator is overwritten.
    void forget();

private:
    void push(Operand operand);
    void settle(Operand& operand);
    void move(const Operand& from, Slot to);

    struct LastResult {
        uint32_t op = 0;
        Expression expression;
        std::optional<Slot> earlier_accumulator;
    };
    struct LastMove {
        uint32_t op = 0;
        Source source = Source::slot;
    };

    Assembler& m_code;
    Slot m_base;
    std::vector<Operand> m_stack;
    uint32_t m_max_height = 0;
    /// No operand below this height is in a local.
    uint32_t m_settled = 0;
    /// The slot that the accumulator has a copy of.
    std::optional<Slot> m_accumulator;
    std::optional<LastResult> m_last_result;
    std::optional<LastMove> m_last_move;
};

}  // namespace costprof::engine
