#include "engine/translate/values.hpp"

#include <cstring>

namespace costprof::engine {
namespace {

using wasm::Opcode;

/// An access whose end overflows is out of bounds anyway, so saturating is safe.
uint64_t saturating_sum(uint64_t a, uint64_t b) {
    return a > UINT64_MAX - b ? UINT64_MAX : a + b;
}

/// Where an access ends: relative to its address, or absolute if the address is a constant.
uint64_t access_end(const wasm::Instruction& instruction, const Input& address) {
    const uint64_t end = saturating_sum(instruction.value, info(instruction.opcode).access_width());
    return address.source == Source::constant ? saturating_sum(end, address.field) : end;
}

struct Arity {
    uint32_t operands = 0;
    bool has_result = false;
};

Arity bulk_arity(Opcode opcode) {
    switch (opcode) {
        case Opcode::data_drop:
        case Opcode::elem_drop:
            return {0, false};
        case Opcode::ref_func:
        case Opcode::memory_size:
        case Opcode::table_size:
            return {0, true};
        case Opcode::memory_grow:
        case Opcode::table_get:
            return {1, true};
        case Opcode::table_set:
            return {2, false};
        case Opcode::table_grow:
            return {2, true};
        default:
            return {3, false};
    }
}

constexpr std::array one_cell{wasm::ValueType::i64};
constexpr std::array one_vector{wasm::ValueType::v128};

}  // namespace

void ValueTranslator::translate(const wasm::Instruction& instruction) {
    const Opcode opcode = instruction.opcode;
    switch (opcode) {
        // A cell holds an i32 zero-extended, and a float as its bits.
        case Opcode::nop:
        case Opcode::i64_extend_i32_u:
        case Opcode::i32_reinterpret_f32:
        case Opcode::i64_reinterpret_f64:
        case Opcode::f32_reinterpret_i32:
        case Opcode::f64_reinterpret_i64:
            return;
        case Opcode::ref_null:
        case Opcode::i32_const:
        case Opcode::i64_const:
        case Opcode::f32_const:
        case Opcode::f64_const:
            return m_operands.push_constant(instruction.value);
        case Opcode::v128_const:
            return push_vector(instruction.bytes);
        case Opcode::drop:
            if (m_operands.pop().is_upper) m_operands.pop();
            return;
        case Opcode::select:
        case Opcode::select_typed:
            return select();
        case Opcode::local_get:
            return get_local(instruction.index);
        case Opcode::local_set:
            return set_local(instruction.index);
        case Opcode::local_tee:
            set_local(instruction.index);
            return get_local(instruction.index);
        case Opcode::global_get:
            return get_global(instruction.index);
        case Opcode::global_set:
            return set_global(instruction.index);
        default:
            break;
    }
    if (const BinaryHandlers* handlers = binary_handlers(opcode)) return binary(opcode, *handlers);
    if (const auto handlers = load_handlers(opcode); handlers.slot)
        return load(instruction, handlers);
    if (const auto handlers = store_handlers(opcode); handlers.slot.slot)
        return store(instruction, handlers);
    if (const auto handlers = unary_handlers(opcode); handlers.slot) return unary(opcode, handlers);
    if (info(opcode).feature == wasm::Feature::simd) return vector(instruction);
    bulk(instruction);
}

void ValueTranslator::get_local(uint32_t index) {
    const auto [slot, is_vector] = m_locals[index];
    for (Slot half = 0; half <= Slot{is_vector}; ++half) {
        m_locals.note_read(slot + half);
        m_operands.push_local(slot + half, half == 1);
    }
}

void ValueTranslator::set_local(uint32_t index) {
    const auto [slot, is_vector] = m_locals[index];
    for (Slot half = Slot{is_vector}; half >= 0; --half) {
        m_locals.note_set(slot + half);
        m_operands.store_local(slot + half);
    }
}

void ValueTranslator::get_global(uint32_t index) {
    m_operands.produce({.run = move_handlers.global_get, .y = index});
    if (m_module.globals[index].type != wasm::ValueType::v128) return;
    m_operands.produce({.run = move_handlers.global_get, .y = index, .counter = 1});
    m_operands.shrink_to(m_operands.height() - 2);
    m_operands.push_settled(one_vector);
}

void ValueTranslator::set_global(uint32_t index) {
    for (bool more = true; more;) {
        const Operand cell = m_operands.pop();
        const Input value = m_operands.variable(cell);
        m_code.emit({.run = move_handlers.global_set[value.source],
                     .x = value.slot(),
                     .y = index,
                     .counter = cell.is_upper ? 1U : 0U});
        more = cell.is_upper;
    }
}

void ValueTranslator::select() {
    const Operand condition = m_operands.pop();
    if (m_operands.top().is_upper) {
        const Slot otherwise = m_operands.pop_vector();
        const Slot chosen = m_operands.pop_vector();
        const Slot test = m_operands.variable(condition).slot();
        m_code.emit({.run = move_handlers.select_vector,
                     .x = test,
                     .out = m_operands.home(m_operands.height()),
                     .y = static_cast<Cell>(chosen),
                     .counter = static_cast<uint32_t>(otherwise)});
        m_operands.forget();
        return m_operands.push_settled(one_vector);
    }
    if (m_operands.top().constant > Cell{UINT32_MAX}) m_operands.settle_top(1);
    const Input otherwise = Operands::stored(m_operands.pop());
    const Input chosen = Operands::stored(m_operands.pop());
    const Input test = m_operands.variable(condition);
    m_operands.produce({.run = move_handlers.select[test.source][chosen.source][otherwise.source],
                        .x = test.slot(),
                        .y = chosen.field,
                        .counter = static_cast<uint32_t>(otherwise.field)});
}

void ValueTranslator::unary(Opcode opcode, const BySource<>& handlers) {
    const Operand operand = m_operands.pop();
    const Input x = m_operands.variable(operand);
    m_operands.produce({.run = handlers[x.source], .x = x.slot()}, {opcode, operand});
}

ValueTranslator::Pair ValueTranslator::arrange(const Operand& left, const Operand& right) {
    const bool swapped =
        !right.constant && (left.constant || m_operands.input(right).source == Source::accumulator);
    return {m_operands.variable(swapped ? right : left), Operands::stored(swapped ? left : right),
            swapped};
}

void ValueTranslator::binary(Opcode opcode, const BinaryHandlers& handlers) {
    const Operand right = m_operands.pop();
    const Operand left = m_operands.pop();
    const auto [x, y, swapped] = arrange(left, right);
    const BinaryForms& forms = swapped ? handlers.swapped : handlers.straight;
    m_operands.produce({.run = forms[x.source][y.source], .x = x.slot(), .y = y.field},
                       {opcode, left, right});
}

BranchTest ValueTranslator::pop_test() {
    const Operand value = m_operands.pop();
    const Expression* computed = m_operands.fresh(value);
    const auto condition = computed != nullptr ? condition_of(computed->opcode) : std::nullopt;
    if (!condition) return {{Test::not_equal}, value, {.constant = 0}};
    const Expression expression = m_operands.undo();
    return {*condition, expression.left, expression.right};
}

void ValueTranslator::emit_branch(const BranchTest& test, uint32_t counter, Label target) {
    const auto [x, y, swapped] = arrange(test.left, test.right);
    const Condition condition = swapped ? test.condition.swapped() : test.condition;
    m_code.emit_branch(branch_handlers(condition, x.source, y.source),
                       {.x = x.slot(), .y = y.field, .counter = counter}, target);
}

void ValueTranslator::load(const wasm::Instruction& instruction, const BySource<>& handlers) {
    const Input address = m_operands.input(m_operands.pop());
    m_operands.produce({.run = handlers[address.source],
                        .x = address.slot(),
                        .y = access_end(instruction, address)});
}

void ValueTranslator::store(const wasm::Instruction& instruction,
                            const BySource<BySource<>>& handlers) {
    const std::optional<Cell> constant = m_operands.top().constant;
    if (constant && info(instruction.opcode).access_width() == 8 &&
        static_cast<int64_t>(*constant) != static_cast<int32_t>(*constant)) {
        m_operands.settle_top(1);
    }
    const Input value = m_operands.input(m_operands.pop());
    const Input address = m_operands.input(m_operands.pop());
    m_code.emit({.run = handlers[address.source][value.source],
                 .x = address.slot(),
                 .out = value.slot(),
                 .y = access_end(instruction, address)});
}

void ValueTranslator::push_vector(ByteView bytes) {
    std::array<Cell, 2> cells{};
    std::memcpy(cells.data(), bytes.data(), sizeof cells);
    m_operands.push_constant(cells[0]);
    m_operands.push_constant(cells[1], true);
}

void ValueTranslator::vector(const wasm::Instruction& instruction) {
    const wasm::OpcodeInfo& opcode = info(instruction.opcode);
    size_t count = opcode.operands().size();
    if (instruction.opcode == Opcode::i8x16_shuffle) {
        push_vector(instruction.bytes);
        ++count;
    }
    std::array<Slot, 3> slots{};
    for (size_t i = count; i-- > 0;) {
        slots[i] = m_operands.top().is_upper ? m_operands.pop_vector()
                                             : m_operands.variable(m_operands.pop()).slot();
    }
    const bool accesses_memory = opcode.access_width() != 0;
    const Op op{.run = vector_handler(instruction.opcode),
                .x = slots[0],
                .out = m_operands.home(m_operands.height()),
                .y = accesses_memory ? access_end(instruction, {}) : static_cast<Cell>(slots[1]),
                .counter = static_cast<uint32_t>(slots[accesses_memory ? 1 : 2]),
                .cost = instruction.second};
    if (!opcode.results().empty() && opcode.results() != "v") return m_operands.produce(op);
    m_code.emit(op);
    m_operands.forget();
    if (!opcode.results().empty()) m_operands.push_settled(one_vector);
}

void ValueTranslator::bulk(const wasm::Instruction& instruction) {
    const Opcode opcode = instruction.opcode;
    const Arity arity = bulk_arity(opcode);
    const Slot first = m_operands.settle_top(arity.operands);
    const uint32_t counter = m_code.new_counter();
    m_code.note(FlowNode::Kind::surcharge, counter);
    if (opcode == Opcode::memory_copy || opcode == Opcode::memory_fill) {
        m_code.emit({.run = opcode == Opcode::memory_copy ? control_handlers.memory_copy
                                                          : control_handlers.memory_fill,
                     .x = first,
                     .counter = counter,
                     .cost = m_schedule.bytes_per_fuel});
    }
    m_code.emit({.run = control_handlers.instruction,
                 .x = first,
                 .out = static_cast<int32_t>(instruction.index),
                 .y = static_cast<Cell>(opcode),
                 .counter = counter,
                 .cost = instruction.second});
    m_operands.forget();
    m_operands.shrink_to(m_operands.height() - arity.operands);
    if (arity.has_result) m_operands.push_settled(one_cell);
}

}  // namespace costprof::engine
