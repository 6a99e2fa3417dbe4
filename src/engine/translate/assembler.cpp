#include "engine/translate/assembler.hpp"

#include <algorithm>

namespace costprof::engine {

void Assembler::emit(const Op& op) {
    m_body.ops.push_back(op);
    m_body.flow_nodes.push_back(m_origin);
}

void Assembler::remove_last() {
    m_body.ops.pop_back();
    m_body.flow_nodes.pop_back();
}

Label Assembler::new_label() {
    m_labels.emplace_back();
    return m_body.flow.label_count++;
}

void Assembler::bind(Label label) {
    m_labels[label].position = size();
}

void Assembler::emit_jump(const Op& op, Label target) {
    use(target);
    m_jumps.push_back({size(), target});
    emit(op);
}

void Assembler::emit_branch(const BranchHandlers& handlers, const Op& op, Label target) {
    emit_jump(op, target);
    m_jumps.back().handlers = &handlers;
}

uint32_t Assembler::count_edge(Label target) {
    m_body.flow.counted_edges.push_back({new_counter(), target});
    return m_body.flow.counted_edges.back().counter;
}

Charge Assembler::emit_charge(record::CodeOffset offset, uint32_t own_cost, bool checked) {
    const Charge charge = m_body.flow.charge_count++;
    m_origin = static_cast<uint32_t>(m_body.flow.nodes.size());
    m_body.flow.nodes.push_back({FlowNode::Kind::charge, offset, charge, own_cost});
    m_charges.push_back(size());
    emit({.run = control_handlers.charge, .y = checked ? 1U : 0U, .cost = own_cost});
    return charge;
}

void Assembler::note_instruction(record::CodeOffset offset, uint32_t cost, Charge paid_by) {
    m_origin = static_cast<uint32_t>(m_body.flow.nodes.size());
    m_body.flow.nodes.push_back({FlowNode::Kind::instruction, offset, paid_by, cost});
    op(m_charges[paid_by]).cost += cost;
}

uint32_t Assembler::note(FlowNode::Kind kind, uint32_t argument) {
    std::vector<FlowNode>& nodes = m_body.flow.nodes;
    nodes.push_back({kind, nodes.back().offset, argument});
    return static_cast<uint32_t>(nodes.size() - 1);
}

uint32_t Assembler::charge_at(uint32_t position) const {
    const Op& there = m_body.ops[position];
    return there.run == control_handlers.charge ? there.cost : 0;
}

Body Assembler::finish(uint32_t entry, Slot first_operand, uint32_t frame_size) && {
    for (const uint32_t position : m_charges) {
        if (op(position).cost == 0 && op(position).y != 0)
            op(position).run = control_handlers.check;
    }
    for (const Jump& jump : m_jumps) {
        const uint32_t position = m_labels[jump.target].position;
        Op& from = op(jump.op);
        from.cost = charge_at(position);
        const uint32_t target = position + (from.cost != 0 ? 1 : 0);
        from.out = static_cast<int32_t>((int64_t{target} - jump.op) * int64_t{sizeof(Op)});
        if (jump.handlers == nullptr) continue;
        Pays pays = from.cost == 0 ? Pays::never : Pays::if_taken;
        if (charge_at(jump.op + 1) != 0) pays = Pays::both_ways;
        from.run = (*jump.handlers)[static_cast<size_t>(pays)];
    }
    m_body.entry_cost = charge_at(entry);
    m_body.entry = entry + (m_body.entry_cost != 0 ? 1 : 0);
    m_body.frame_size = frame_size;
    m_body.has_tail_calls = std::ranges::any_of(m_body.ops, is_tail_call);
    pair_handlers(m_body.ops, first_operand);
    return std::move(m_body);
}

}  // namespace costprof::engine
