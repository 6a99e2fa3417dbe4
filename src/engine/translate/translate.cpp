// Translates a function in one pass. This file handles blocks, branches, calls and fuel charges.

#include "engine/translate/translate.hpp"

#include <map>

#include "engine/translate/values.hpp"

namespace costprof::engine {
namespace {

using wasm::Opcode;

struct Block {
    Opcode opcode = Opcode::block;
    wasm::BlockType type;
    /// The height of the operand stack below the block's parameters.
    uint32_t height = 0;
    Label label = 0;
    /// Where an `if` goes when its condition is false.
    Label otherwise = 0;
    /// The charge of the region around it.
    Charge outer_charge = 0;
    uint32_t loop_node = 0;
    Locals::Assigned assigned_on_entry = 0;
    Locals::Assigned assigned_at_label = Locals::all;

    [[nodiscard]] uint32_t label_cells() const {
        return cell_count(opcode == Opcode::loop ? type.params : type.results);
    }
};

/// A stub that moves a conditional branch's values into place and then jumps to the real target.
struct Detour {
    Label label = 0;
    Label target = 0;
    Op move;
};

class Translator {
public:
    Translator(const wasm::Module& module, const Schedule& schedule, uint32_t function)
        : m_module(module),
          m_schedule(schedule),
          m_type(module.type_of(function)),
          m_reader(module, function),
          m_locals(m_type, m_reader.locals()),
          m_operands(m_code, m_locals.end()),
          m_values(module, schedule, m_code, m_operands, m_locals) {
        m_code.bind(m_start);
        const uint32_t per_fuel = schedule.locals_per_fuel;
        const uint32_t for_locals = per_fuel == 0 ? 0 : m_locals.count() / per_fuel;
        m_charge = m_code.emit_charge(module.functions[function].begin,
                                      schedule.entry_cost + for_locals, true);
        m_blocks.push_back({.type = {{}, m_type.results}, .label = m_code.new_label()});
    }

    Body run(std::span<const StopPoint* const> stop_points) && {
        if (!stop_points.empty()) prepare_for_stops();
        auto point = stop_points.begin();
        while (!m_blocks.empty()) {
            const wasm::Instruction& instruction = m_reader.next();
            if (m_reachable) bill(instruction);
            for (; point != stop_points.end() && (*point)->offset <= instruction.offset; ++point) {
                if (m_reachable) emit_stop_point(*point);
            }
            if (m_reachable) {
                translate(instruction);
            } else {
                skip(instruction);
            }
        }
        emit_detours();
        const uint32_t entry = emit_entry();
        return std::move(m_code).finish(entry, m_locals.end(),
                                        m_operands.home(m_operands.max_height()));
    }

private:
    /// A debugger reads locals that the code has not set yet, and so they are all cleared.
    void prepare_for_stops() {
        m_has_stop_points = true;
        for (Slot slot = Header::size; slot < m_locals.end(); ++slot) m_locals.note_read(slot);
    }

    void emit_stop_point(const StopPoint* point) {
        const Slot first = m_operands.settle_top(m_operands.height());
        m_code.emit({.run = control_handlers.stop_point,
                     .x = first,
                     .y = std::bit_cast<Cell>(point),
                     .counter = m_operands.height()});
    }

    [[nodiscard]] bool bills_regions() const {
        return m_schedule.billing == Schedule::Billing::regions;
    }

    [[nodiscard]] uint32_t cost_of(const wasm::Instruction& instruction) const {
        if (m_schedule.bills_last_end_as_return && instruction.opcode == Opcode::end &&
            m_blocks.size() == 1) {
            return m_schedule.cost(Opcode::return_);
        }
        if (m_schedule.br_if_out_of_body_is_free && instruction.opcode == Opcode::br_if &&
            instruction.index == m_blocks.size() - 1) {
            return 0;
        }
        return m_schedule.cost(instruction.opcode);
    }

    void bill(const wasm::Instruction& instruction) {
        const uint32_t cost = cost_of(instruction);
        if (m_segment_ended && cost != 0) {
            m_charge = m_code.emit_charge(instruction.offset, 0, false);
            m_segment_ended = false;
        }
        // The jump at the end of a `then` arm is billed to the region around the `if`.
        const bool is_outer = bills_regions() && instruction.opcode == Opcode::else_;
        m_code.note_instruction(instruction.offset, cost,
                                is_outer ? m_blocks.back().outer_charge : m_charge);
    }

    void end_segment() { m_segment_ended = !bills_regions(); }

    /// At the top of a loop body, or of an arm of an `if`.
    void begin_region(const wasm::Instruction& instruction) {
        if (!bills_regions() && instruction.opcode != Opcode::loop) return end_segment();
        m_charge = m_code.emit_charge(instruction.offset,
                                      bills_regions() ? m_schedule.entry_cost : 0, true);
        m_segment_ended = false;
    }

    void translate(const wasm::Instruction& instruction) {
        switch (instruction.opcode) {
            case Opcode::block:
                open_block(instruction);
                return;
            case Opcode::loop:
                return open_loop(instruction);
            case Opcode::if_:
                return open_if(instruction);
            case Opcode::else_:
                return open_else(instruction);
            case Opcode::end:
                return close_block(instruction);
            case Opcode::br:
                return jump(block_at(instruction.index));
            case Opcode::return_:
                return jump(m_blocks.front());
            case Opcode::br_if:
                return branch(block_at(instruction.index));
            case Opcode::br_table:
                return branch_by_table(instruction);
            case Opcode::unreachable:
                m_code.emit({control_handlers.unreachable});
                return stop();
            case Opcode::call:
            case Opcode::call_indirect:
            case Opcode::return_call:
            case Opcode::return_call_indirect:
                return call(instruction);
            default:
                return m_values.translate(instruction);
        }
    }

    /// Code after an unconditional branch is neither translated nor billed, up to the block's end.
    void skip(const wasm::Instruction& instruction) {
        const Opcode opcode = instruction.opcode;
        if (opcode == Opcode::block || opcode == Opcode::loop || opcode == Opcode::if_) {
            m_dead_blocks.push_back(cell_count(block_type(m_module, instruction).results));
        } else if (m_dead_blocks.empty()) {
            if (opcode == Opcode::else_) open_else(instruction);
            if (opcode == Opcode::end) close_block(instruction);
        } else if (opcode == Opcode::end) {
            if (m_schedule.dead_block_results_take_stack) {
                for (uint32_t i = 0; i < m_dead_blocks.back(); ++i) m_operands.push_constant(0);
            }
            m_dead_blocks.pop_back();
        }
    }

    void stop() {
        m_code.note(FlowNode::Kind::stop);
        m_reachable = false;
    }

    Block& block_at(uint32_t depth) { return m_blocks[m_blocks.size() - 1 - depth]; }

    Block& open_block(const wasm::Instruction& instruction) {
        const wasm::BlockType type = block_type(m_module, instruction);
        m_operands.settle_locals();
        // A stop point settles the whole stack, which must then be so on every path to the end.
        m_operands.settle_top(m_has_stop_points ? m_operands.height() : cell_count(type.params));
        return m_blocks.emplace_back(Block{.opcode = instruction.opcode,
                                           .type = type,
                                           .height = m_operands.height() - cell_count(type.params),
                                           .label = m_code.new_label(),
                                           .outer_charge = m_charge,
                                           .assigned_on_entry = m_locals.assigned});
    }

    void open_loop(const wasm::Instruction& instruction) {
        Block& loop = open_block(instruction);
        bind(loop.label);
        loop.loop_node = m_code.note(FlowNode::Kind::loop, loop.label);
        begin_region(instruction);
    }

    void open_if(const wasm::Instruction& instruction) {
        BranchTest test = m_values.pop_test();
        test.condition = test.condition.opposite();
        Block& block = open_block(instruction);
        block.otherwise = m_code.new_label();
        emit_counted_branch(test, block.otherwise, block.otherwise);
        begin_region(instruction);
    }

    void open_else(const wasm::Instruction& instruction) {
        Block& block = m_blocks.back();
        if (m_reachable) emit_jump(block);
        block.opcode = Opcode::else_;
        join(block.otherwise, block, block.type.params);
        m_locals.assigned = block.assigned_on_entry;
        begin_region(instruction);
    }

    void close_block(const wasm::Instruction& instruction) {
        if (m_blocks.size() == 1) return close_body(instruction);
        const Block block = m_blocks.back();
        m_blocks.pop_back();
        if (bills_regions()) m_charge = block.outer_charge;
        end_segment();

        const bool is_loop = block.opcode == Opcode::loop;
        if (is_loop) m_code.close_loop(block.loop_node, instruction.offset);
        const bool is_target =
            block.opcode == Opcode::if_ || (!is_loop && m_code.is_used(block.label));
        if (m_reachable && !is_target) return;
        if (m_reachable) m_operands.settle_top(cell_count(block.type.results));
        if (!m_reachable) m_locals.assigned = Locals::all;
        if (block.opcode == Opcode::if_) {
            join(block.otherwise, block, {});
            m_locals.assigned &= block.assigned_on_entry;
        }
        if (is_loop) return resume(block, block.type.results);
        join(block.label, block, block.type.results);
        m_locals.assigned &= block.assigned_at_label;
    }

    void close_body(const wasm::Instruction& instruction) {
        const Block& body = m_blocks.back();
        if (m_reachable) jump(m_blocks.back());
        join(body.label, body, body.type.results);
        m_code.note_instruction(instruction.offset, 0, m_charge);
        emit_return();
        m_blocks.pop_back();
    }

    void bind(Label label) {
        m_code.bind(label);
        m_operands.forget();
    }

    /// Control arrives at a label of the block, with values of these types in their home slots.
    void join(Label label, const Block& block, std::span<const wasm::ValueType> types) {
        bind(label);
        m_code.note(FlowNode::Kind::label, label);
        resume(block, types);
    }

    void resume(const Block& block, std::span<const wasm::ValueType> types) {
        m_operands.forget();
        m_operands.shrink_to(block.height);
        m_operands.push_settled(types);
        m_reachable = true;
    }

    void jump(Block& target) {
        if (&target == m_blocks.data()) {
            emit_return();
        } else {
            emit_jump(target);
        }
        stop();
    }

    void emit_jump(Block& target) {
        target.assigned_at_label &= m_locals.assigned;
        m_operands.copy_top(target.label_cells(), m_operands.home(target.height));
        if (m_code.is_bound(target.label)) {
            m_code.emit_jump(
                {.run = control_handlers.counted_jump, .counter = m_code.count_edge(target.label)},
                target.label);
        } else {
            m_code.emit_jump({control_handlers.jump}, target.label);
            m_code.note(FlowNode::Kind::jump, target.label);
        }
    }

    void emit_return() {
        const uint32_t cells = cell_count(m_type.results);
        if (cells != 1) return m_code.emit(return_from(m_operands.settle_top(cells)));
        const Input value = m_operands.input(m_operands.top());
        m_code.emit({.run = control_handlers.return_one[value.source], .y = value.field});
    }

    [[nodiscard]] Op return_from(Slot results) const {
        const uint32_t cells = cell_count(m_type.results);
        if (cells == 0) return {control_handlers.return_nothing};
        if (cells == 1)
            return {.run = control_handlers.return_one.slot, .y = static_cast<Cell>(results)};
        return {.run = control_handlers.return_many,
                .x = results,
                .out = first_parameter(),
                .y = cells};
    }

    [[nodiscard]] Slot first_parameter() const {
        return -static_cast<Slot>(cell_count(m_type.params));
    }

    /// Where a conditional branch to the block must go.
    Label branch_target(Block& target) {
        target.assigned_at_label &= m_locals.assigned;
        m_code.use(target.label);
        const uint32_t cells = target.label_cells();
        const Slot from = m_operands.settle_top(cells);
        const Slot to = m_operands.home(target.height);
        if (cells == 0 || from == to) return target.label;
        const Op one{.run = move_handlers.one.slot, .out = to, .y = static_cast<Cell>(from)};
        const Op many{.run = move_handlers.range, .x = from, .out = to, .y = cells};
        m_detours.push_back({m_code.new_label(), target.label, cells == 1 ? one : many});
        return m_detours.back().label;
    }

    void emit_detours() {
        for (const Detour& detour : m_detours) {
            m_code.bind(detour.label);
            m_code.emit(detour.move);
            m_code.emit_jump({control_handlers.jump}, detour.target);
        }
    }

    /// Returns the entry point: the first charge, or a stub that first clears locals.
    uint32_t emit_entry() {
        if (m_locals.count_to_clear() == 0) return 0;
        const uint32_t entry = m_code.size();
        m_code.emit({.run = move_handlers.clear,
                     .out = m_locals.first_to_clear(),
                     .y = m_locals.count_to_clear()});
        m_code.emit_jump({control_handlers.jump}, m_start);
        return entry;
    }

    void emit_counted_branch(const BranchTest& test, Label target, Label through) {
        const uint32_t counter = m_code.count_edge(target);
        m_values.emit_branch(test, counter, through);
        m_code.note(FlowNode::Kind::branch, counter);
    }

    void branch(Block& target) {
        const BranchTest test = m_values.pop_test();
        emit_counted_branch(test, target.label, branch_target(target));
        end_segment();
    }

    void branch_by_table(const wasm::Instruction& instruction) {
        struct Way {
            Label through = 0;
            uint32_t counter = 0;
        };
        const Operand chosen = m_operands.pop();
        std::vector<uint32_t> depths(instruction.targets.begin(), instruction.targets.end());
        depths.push_back(instruction.index);
        std::map<uint32_t, Way> ways;
        for (const uint32_t depth : depths) {
            if (ways.contains(depth)) continue;
            ways[depth] = {branch_target(block_at(depth)),
                           m_code.count_edge(block_at(depth).label)};
        }
        const Input index = m_operands.variable(chosen);
        m_code.emit({.run = control_handlers.table[index.source],
                     .x = index.slot(),
                     .y = instruction.targets.size()});
        for (const uint32_t depth : depths) {
            m_code.emit_jump({.counter = ways[depth].counter}, ways[depth].through);
        }
        stop();
    }

    void call(const wasm::Instruction& instruction) {
        const Opcode opcode = instruction.opcode;
        const bool is_tail =
            opcode == Opcode::return_call || opcode == Opcode::return_call_indirect;
        const bool is_direct = opcode == Opcode::call || opcode == Opcode::return_call;
        const wasm::FunctionType& type =
            is_direct ? m_module.type_of(instruction.index) : m_module.types[instruction.index];
        const uint32_t arguments = cell_count(type.params);
        const uint32_t operands = arguments + (is_direct ? 0 : 1);
        const Slot first = m_operands.settle_top(operands);
        m_operands.shrink_to(m_operands.height() - operands);

        Op op{.x = first + static_cast<Slot>(arguments),
              .out = is_tail ? first_parameter() : first,
              .y = is_direct ? instruction.index : std::bit_cast<Cell>(&type),
              .counter = m_code.new_counter(),
              .cost = instruction.second};
        const ControlHandlers& handlers = control_handlers;
        if (!is_direct) {
            op.run = is_tail ? handlers.tail_call_indirect : handlers.call_indirect;
        } else if (instruction.index < m_module.imported_functions) {
            op.run = handlers.call_import;
            op.out = first;
        } else {
            op.run = is_tail ? handlers.tail_call : handlers.call;
        }

        if (!is_tail && cell_count(type.results) == 1) return m_operands.produce(op);
        m_code.emit(op);
        m_operands.forget();
        m_operands.push_settled(type.results);
        if (!is_tail) return;
        Op after_foreign_call = return_from(first);
        after_foreign_call.counter = arguments;
        m_code.emit(after_foreign_call);
        stop();
    }

    const wasm::Module& m_module;
    const Schedule& m_schedule;
    const wasm::FunctionType& m_type;
    wasm::InstructionReader m_reader;
    Assembler m_code;
    Locals m_locals;
    Operands m_operands;
    ValueTranslator m_values;
    std::vector<Block> m_blocks;
    /// The result cells of each block that was opened in unreachable code.
    std::vector<uint32_t> m_dead_blocks;
    std::vector<Detour> m_detours;
    Label m_start = m_code.new_label();
    /// The charge that pays for the next instruction, unless its segment has ended.
    Charge m_charge = 0;
    bool m_segment_ended = false;
    bool m_reachable = true;
    bool m_has_stop_points = false;
};

}  // namespace

Body translate(const wasm::Module& module, const Schedule& schedule,
               std::span<const StopPoint* const> stop_points, uint32_t function) {
    return Translator(module, schedule, function).run(stop_points);
}

}  // namespace costprof::engine
