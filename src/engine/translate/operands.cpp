#include "engine/translate/operands.hpp"

#include <algorithm>

namespace costprof::engine {

void Operands::push(Operand operand) {
    // `store_local` scans the unsettled operands, so keep their number small.
    constexpr uint32_t max_unsettled = 32;
    if (height() - m_settled >= max_unsettled) settle_locals();
    operand.home = home(height());
    m_stack.push_back(operand);
    m_max_height = std::max(m_max_height, height());
}

void Operands::push_constant(Cell value, bool is_upper) {
    push({.constant = value, .is_upper = is_upper});
}

void Operands::push_local(Slot slot, bool is_upper) {
    push({.slot = slot, .is_upper = is_upper});
}

void Operands::push_settled(std::span<const wasm::ValueType> types) {
    for (const wasm::ValueType type : types) {
        push({.slot = home(height())});
        if (type == wasm::ValueType::v128) push({.slot = home(height()), .is_upper = true});
    }
}

Operand Operands::pop() {
    const Operand operand = top();
    shrink_to(height() - 1);
    return operand;
}

void Operands::shrink_to(uint32_t height) {
    m_stack.resize(height);
    m_settled = std::min(m_settled, height);
}

void Operands::produce(Op op, const Expression& expression) {
    op.out = home(height());
    m_last_result = {m_code.size(), expression, m_accumulator};
    m_code.emit(op);
    m_accumulator = op.out;
    push({.slot = op.out});
}

const Expression* Operands::fresh(const Operand& operand) const {
    const bool is_fresh = m_last_result && m_last_result->op + 1 == m_code.size() &&
                          !operand.constant && operand.slot == operand.home &&
                          m_code.op(m_last_result->op).out == operand.home;
    return is_fresh ? &m_last_result->expression : nullptr;
}

Expression Operands::undo() {
    const LastResult last = *m_last_result;
    m_last_result.reset();
    m_code.remove_last();
    m_accumulator = last.earlier_accumulator;
    return last.expression;
}

void Operands::move(const Operand& from, Slot to) {
    if (!from.constant && from.slot == to) return;
    const Input value = input(from);
    if (m_accumulator == to) m_accumulator.reset();

    const bool fits = value.source != Source::constant || value.field <= UINT32_MAX;
    if (m_last_move && m_last_move->op + 1 == m_code.size() && fits) {
        Op& first = m_code.op(m_last_move->op);
        first.run = move_handlers.two[m_last_move->source][value.source];
        first.x = value.slot();
        first.counter = static_cast<uint32_t>(to);
        m_last_move.reset();
        return;
    }
    m_last_move = {m_code.size(), value.source};
    m_code.emit({.run = move_handlers.one[value.source], .out = to, .y = value.field});
}

void Operands::settle(Operand& operand) {
    move(operand, operand.home);
    operand.slot = operand.home;
    operand.constant.reset();
}

Slot Operands::settle_top(uint32_t cells) {
    for (uint32_t i = height() - cells; i < height(); ++i) settle(m_stack[i]);
    return home(height() - cells);
}

void Operands::settle_locals() {
    for (; m_settled < height(); ++m_settled) {
        if (!m_stack[m_settled].constant) settle(m_stack[m_settled]);
    }
}

void Operands::copy_top(uint32_t cells, Slot to) {
    if (cells <= 2) {
        for (uint32_t i = height() - cells; i < height(); ++i) move(m_stack[i], to++);
    } else if (const Slot from = settle_top(cells); from != to) {
        m_code.emit({.run = move_handlers.range, .x = from, .out = to, .y = cells});
        forget();
    }
}

void Operands::store_local(Slot slot) {
    const Operand value = pop();
    for (uint32_t i = m_settled; i < height(); ++i) {
        if (!m_stack[i].constant && m_stack[i].slot == slot) settle(m_stack[i]);
    }
    if (fresh(value) == nullptr) return move(value, slot);
    m_code.op(m_last_result->op).out = slot;
    m_accumulator = slot;
}

Input Operands::input(const Operand& operand) const {
    Input result = stored(operand);
    if (!operand.constant && m_accumulator == operand.slot) result.source = Source::accumulator;
    return result;
}

Input Operands::variable(const Operand& operand) {
    Operand settled = operand;
    if (settled.constant) settle(settled);
    return input(settled);
}

Input Operands::stored(const Operand& operand) {
    if (operand.constant) return {Source::constant, *operand.constant};
    return {Source::slot, static_cast<Cell>(operand.slot)};
}

Slot Operands::pop_vector() {
    Operand upper = pop();
    Operand lower = pop();
    if (lower.constant || upper.constant || upper.slot != lower.slot + 1) {
        settle(lower);
        settle(upper);
    }
    return lower.slot;
}

void Operands::forget() {
    m_accumulator.reset();
    m_last_result.reset();
    m_last_move.reset();
}

}  // namespace costprof::engine
