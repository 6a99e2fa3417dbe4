#include "engine/counting/flow.hpp"

#include <utility>

namespace costprof::engine {
namespace {

class Expander {
public:
    Expander(const Flow& flow, const Tally& tally, uint64_t cpu_per_fuel)
        : m_tally(tally),
          m_cpu_per_fuel(cpu_per_fuel),
          m_arrivals(flow.label_count),
          m_payments(flow.charge_count),
          m_next_cut(tally.cuts.begin()),
          m_flow(tally.calls) {
        for (const Flow::Edge& edge : flow.counted_edges) {
            m_arrivals[edge.label] += tally.counters[edge.counter];
        }
        for (uint32_t i = 0; i < flow.nodes.size(); ++i) {
            drop_cut_frames({i, false});
            take(flow.nodes[i]);
            drop_cut_frames({i, true});
        }
    }

    Expansion result() && { return std::move(m_result); }

private:
    void drop_cut_frames(Cut here) {
        if (m_next_cut == m_tally.cuts.end() || m_next_cut->first != here) return;
        m_flow -= m_next_cut->second;
        ++m_next_cut;
    }

    void take(const FlowNode& node) {
        switch (node.kind) {
            case FlowNode::Kind::instruction: {
                const uint64_t paid = m_payments[node.argument];
                return add(node, m_flow, paid * node.cost, (paid - m_flow) * node.cost);
            }
            case FlowNode::Kind::charge:
                m_payments[node.argument] = m_flow;
                if (std::exchange(m_at_loop_head, false)) m_result.loops.back().iterations = m_flow;
                return add(node, 0, m_flow * node.cost, 0);
            case FlowNode::Kind::surcharge:
                return add(node, 0, m_tally.counters[node.argument], 0);
            case FlowNode::Kind::branch:
                m_flow -= m_tally.counters[node.argument];
                return;
            case FlowNode::Kind::jump:
                m_arrivals[node.argument] += std::exchange(m_flow, 0);
                return;
            case FlowNode::Kind::stop:
                m_flow = 0;
                return;
            case FlowNode::Kind::loop:
                m_at_loop_head = m_flow != 0;
                if (m_at_loop_head) m_result.loops.push_back({node.offset, node.cost, m_flow});
                [[fallthrough]];
            case FlowNode::Kind::label:
                m_flow += m_arrivals[node.argument];
                return;
        }
    }

    void add(const FlowNode& node, uint64_t executions, uint64_t billed, uint64_t unexecuted) {
        if (executions == 0 && billed == 0) return;
        std::vector<record::InstructionCost>& costs = m_result.instructions;
        if (costs.empty() || costs.back().offset != node.offset) costs.push_back({node.offset});
        costs.back().executions += executions;
        costs.back().billed += billed * m_cpu_per_fuel;
        costs.back().unexecuted += unexecuted * m_cpu_per_fuel;
    }

    const Tally& m_tally;
    uint64_t m_cpu_per_fuel;
    std::vector<uint64_t> m_arrivals;
    std::vector<uint64_t> m_payments;
    std::map<Cut, uint64_t>::const_iterator m_next_cut;
    /// How often control has reached this point.
    uint64_t m_flow;
    /// A loop's body begins with the charge that follows its head.
    bool m_at_loop_head = false;
    Expansion m_result;
};

}  // namespace

Expansion expand(const Flow& flow, const Tally& tally, uint64_t cpu_per_fuel) {
    return Expander(flow, tally, cpu_per_fuel).result();
}

}  // namespace costprof::engine
