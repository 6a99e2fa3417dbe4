#include "engine/counting/context_tree.hpp"

#include <utility>

namespace costprof::engine {

std::vector<record::InstructionCost> Context::instruction_costs() const {
    return expand(body->flow, tally, cpu_per_fuel).instructions;
}

std::vector<record::LoopCount> Context::loops() const {
    return expand(body->flow, tally, cpu_per_fuel).loops;
}

Link& ContextTree::entry(const Function& function, const Placement& placement) {
    Link*& link = m_entries[{placement.parent, placement.call_site, placement.contract,
                             function.instance->program().get(), function.index}];
    if (link == nullptr) link = &add_link(new_context(function, placement, nullptr), false);
    return *link;
}

Link& ContextTree::link(Cell* counters, const Op& op, const Function& function) {
    Cell* site = counters + op.counter;
    Link*& link = m_links[{site, function.index}];
    if (link == nullptr) {
        Context& caller = Context::of(counters);
        Context* earlier = &caller;
        while (earlier != nullptr && earlier->function != function.index) earlier = earlier->caller;
        const Placement placement{caller.node, caller.body->offset_of(&op), caller.contract,
                                  caller.cpu_per_fuel};
        link = &add_link(earlier != nullptr ? *earlier : new_context(function, placement, &caller),
                         earlier != nullptr);
        link->site = site;
    }
    *site = std::bit_cast<Cell>(link);
    m_recent_links[recent_link_index(site, function.index)] = link;
    return *link;
}

Link& ContextTree::add_link(Context& callee, bool is_fold) {
    const Body& body = *callee.body;
    m_edges.push_back({{.entry = &body.ops[body.entry],
                        .counters = callee.cells.data() + 1,
                        .cost = body.entry_cost,
                        .frame_size = body.frame_size,
                        .function = callee.function,
                        .callee = &callee},
                       is_fold});
    return m_edges.back().link;
}

Context& ContextTree::new_context(const Function& function, const Placement& placement,
                                  Context* caller) {
    const bool has_capacity = m_contexts.size() < max_contexts && m_counter_count < max_counters;
    if (m_record != nullptr && has_capacity) return add_context(function, placement, caller);

    Context*& shared = m_shared_contexts[{record::root_node, record::no_offset, placement.contract,
                                          function.instance->program().get(), function.index}];
    if (shared == nullptr) {
        Placement apart{.contract = placement.contract, .cpu_per_fuel = placement.cpu_per_fuel};
        if (m_record != nullptr) {
            apart.parent = m_record->native_child(record::root_node, record::NodeKind::overhead,
                                                  "call paths too many to tell apart");
        }
        shared = &add_context(function, apart, nullptr);
    }
    return *shared;
}

Context& ContextTree::add_context(const Function& function, const Placement& placement,
                                  Context* caller) {
    auto context = std::make_shared<Context>();
    context->program = function.instance->program();
    context->body = &context->program->body(function.index);
    context->function = function.index;
    context->contract = placement.contract;
    context->cpu_per_fuel = placement.cpu_per_fuel;
    context->caller = caller;
    context->cells.resize(1 + context->body->flow.counter_count);
    context->cells[0] = std::bit_cast<Cell>(context.get());
    context->tally.counters = std::span(context->cells).subspan(1);
    if (m_record != nullptr) {
        context->node = m_record->add_function(placement.parent, placement.contract, function.index,
                                               placement.call_site, context);
    }
    m_counter_count += context->cells.size();
    return *m_contexts.emplace_back(std::move(context));
}

void ContextTree::publish() {
    if (m_record == nullptr) return;
    for (Edge& edge : m_edges) {
        if (edge.link.calls == 0) continue;
        const uint64_t calls = std::exchange(edge.link.calls, 0);
        edge.link.callee->tally.calls += calls;
        record::Node& node = m_record->node(edge.link.callee->node);
        node.calls += calls;
        if (edge.is_fold) node.folded_calls += calls;
    }
}

}  // namespace costprof::engine
