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
        for (uint32_t i = 0; i < flow.steps.size(); ++i) {
            drop_cut_frames({i, false});
            take(flow.steps[i]);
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

    void take(const Step& step) {
        switch (step.kind) {
            case Step::Kind::instruction: {
                const uint64_t paid = m_payments[step.argument];
                return add(step, m_flow, paid * step.cost, (paid - m_flow) * step.cost);
            }
            case Step::Kind::charge:
                m_payments[step.argument] = m_flow;
                if (std::exchange(m_at_loop_head, false)) m_result.loops.back().iterations = m_flow;
                return add(step, 0, m_flow * step.cost, 0);
            case Step::Kind::surcharge:
                return add(step, 0, m_tally.counters[step.argument], 0);
            case Step::Kind::branch:
                m_flow -= m_tally.counters[step.argument];
                return;
            case Step::Kind::jump:
                m_arrivals[step.argument] += std::exchange(m_flow, 0);
                return;
            case Step::Kind::stop:
                m_flow = 0;
                return;
            case Step::Kind::loop:
                m_at_loop_head = m_flow != 0;
                if (m_at_loop_head) m_result.loops.push_back({step.offset, step.cost, m_flow});
                [[fallthrough]];
            case Step::Kind::label:
                m_flow += m_arrivals[step.argument];
                return;
        }
    }

    void add(const Step& step, uint64_t executions, uint64_t billed, uint64_t unexecuted) {
        if (executions == 0 && billed == 0) return;
        std::vector<record::InstructionCost>& costs = m_result.instructions;
        if (costs.empty() || costs.back().offset != step.offset) costs.push_back({step.offset});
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
