#include "diagnose/runaway.hpp"

#include <algorithm>
#include <map>

#include "diagnose/function_body.hpp"
#include "diagnose/loop_head.hpp"
#include "diagnose/places.hpp"

namespace costprof::diagnose {
namespace {

using record::Cost;
using record::NodeId;

/// The share of the contracts' cost that a loop needs in order to be blamed: the first for any
/// loop, the second for one that was still running.
constexpr double dominant_share = 0.5;
constexpr double notable_share = 0.1;
/// A loop with that smaller share must also have gone round this often. In fewer rounds it is only
/// where the budget happened to end.
constexpr double notable_iterations = 10;

struct RunawayCandidate {
    Runaway runaway;
    /// How often it was reached from outside.
    uint64_t entries = 1;

    [[nodiscard]] double iterations_per_entry() const {
        return static_cast<double>(runaway.iterations) / static_cast<double>(entries);
    }
};

class RunawaySearch {
public:
    RunawaySearch(SymbolizedRecord& symbolized, const record::Failure& failure,
                  const Diagnosis& diagnosis)
        : m_symbolized(symbolized),
          m_stack(failure.stack),
          m_metric(diagnosis.limit == "memory" ? &Cost::memory : &Cost::cpu),
          m_inclusive(symbolized.record().nodes().size()),
          m_children(m_inclusive.size()) {
        for (auto id = static_cast<NodeId>(m_inclusive.size()); id-- > 1;) {
            if (symbolized.node(id).in_twin) continue;
            m_inclusive[id] += symbolized.node(id).charged;
            for (const auto& instruction : symbolized.record().instruction_costs(id)) {
                m_inclusive[id].cpu += instruction.billed;
            }
            m_inclusive[symbolized.node(id).parent] += m_inclusive[id];
            m_children[symbolized.node(id).parent].push_back(id);
        }
        m_whole = cost_of_contracts(record::root_node);
    }

    /// Among nested candidates the outer one is blamed, unless the inner one ran far more
    /// iterations each time it was entered.
    std::optional<Runaway> most_expensive() {
        const std::vector<RunawayCandidate> all = candidates();
        const RunawayCandidate* chosen = nullptr;
        for (const RunawayCandidate& candidate : all) {
            if (share(candidate.runaway.cost) < dominant_share) continue;
            if (chosen == nullptr ||
                candidate.iterations_per_entry() >
                    chosen->iterations_per_entry() * chosen->iterations_per_entry()) {
                chosen = &candidate;
            }
        }
        if (chosen != nullptr) return chosen->runaway;
        for (const RunawayCandidate& candidate : all) {
            if (candidate.runaway.active && candidate.iterations_per_entry() >= notable_iterations)
                return candidate.runaway;
        }
        return std::nullopt;
    }

    /// The function that appears most often on the stack.
    std::optional<Runaway> deepest() {
        std::map<NodeId, uint64_t> depths;
        NodeId deepest = record::root_node;
        for (const record::StackFrame& frame : m_stack) {
            if (m_symbolized.is_wasm(frame.node) && ++depths[frame.node] > depths[deepest])
                deepest = frame.node;
        }
        if (depths[deepest] < 2) return std::nullopt;
        return recursion(deepest).runaway;
    }

private:
    /// Without the fixed cost of starting the first contract, which no loop could have avoided.
    [[nodiscard]] uint64_t cost_of_contracts(NodeId id) const {
        if (m_symbolized.is_wasm(id)) return m_inclusive[id].*m_metric;
        uint64_t sum = 0;
        for (const NodeId child : m_children[id]) sum += cost_of_contracts(child);
        return sum;
    }

    [[nodiscard]] double share(const Cost& cost) const {
        return static_cast<double>(cost.*m_metric) /
               static_cast<double>(std::max<uint64_t>(m_whole, 1));
    }

    /// Outer ones first.
    std::vector<RunawayCandidate> candidates() {
        std::vector<RunawayCandidate> found;
        for (NodeId id = 1; id < m_inclusive.size(); ++id) {
            if (!m_symbolized.is_wasm(id) || share(m_inclusive[id]) < notable_share) continue;
            if (m_symbolized.node(id).folded_calls > 0) found.push_back(recursion(id));
            for (const record::LoopCount& count : m_symbolized.record().loops(id)) {
                // A loop of one round reaches its head twice.
                if (count.iterations <= 2 * count.entries) continue;
                RunawayCandidate candidate = loop(id, count);
                if (share(candidate.runaway.cost) >= notable_share)
                    found.push_back(std::move(candidate));
            }
        }
        return found;
    }

    [[nodiscard]] bool is_active(const Runaway& runaway) const {
        return std::any_of(m_stack.begin(), m_stack.end(), [&](const record::StackFrame& frame) {
            return runaway.holds(frame.node, frame.offset);
        });
    }

    RunawayCandidate recursion(NodeId id) {
        const record::Node& node = m_symbolized.node(id);
        Runaway runaway{.recursion = true,
                        .node = id,
                        .iterations = node.folded_calls,
                        .cost = m_inclusive[id]};
        runaway.active = is_active(runaway);
        return {runaway, std::max<uint64_t>(node.calls - node.folded_calls, 1)};
    }

    RunawayCandidate loop(NodeId id, const record::LoopCount& count) {
        const FunctionBody function(m_symbolized.symbols(id).module(),
                                    m_symbolized.node(id).function);
        Runaway runaway{
            .node = id, .body = function.loop_body(count.begin), .iterations = count.iterations};
        const auto inside = [&](uint32_t offset) { return runaway.holds(id, offset); };
        for (const auto& instruction : m_symbolized.record().instruction_costs(id)) {
            if (inside(instruction.offset)) runaway.cost.cpu += instruction.billed;
        }
        for (const NodeId child : m_children[id]) {
            if (inside(m_symbolized.node(child).call_site)) runaway.cost += m_inclusive[child];
        }
        runaway.active = is_active(runaway);
        return {runaway, std::max<uint64_t>(count.entries, 1)};
    }

    SymbolizedRecord& m_symbolized;
    const std::vector<record::StackFrame>& m_stack;
    uint64_t Cost::* m_metric;
    std::vector<Cost> m_inclusive;
    std::vector<std::vector<NodeId>> m_children;
    uint64_t m_whole = 0;
};

/// The call site that appears most often in the function's frames.
record::CodeOffset recursive_call(const std::vector<record::StackFrame>& stack, NodeId node) {
    std::map<record::CodeOffset, size_t> times;
    record::CodeOffset most = record::no_offset;
    for (size_t i = 0; i + 1 < stack.size(); ++i) {
        if (stack[i].node == node && ++times[stack[i].offset] > times[most]) most = stack[i].offset;
    }
    return most;
}

/// A library's loop is reported at the contract's line that called it.
symbols::SourceFrame nearest_own_frame(SymbolizedRecord& symbolized, NodeId node,
                                       const symbols::InlineStack& inline_stack) {
    const symbols::SourceFrame* own = own_frame(inline_stack);
    for (; own == nullptr && !symbolized.is_entry(node); node = symbolized.node(node).parent) {
        own = own_frame(
            symbolized.inline_stack(symbolized.node(node).parent, symbolized.node(node).call_site));
    }
    return own != nullptr ? *own : inline_stack.back();
}

}  // namespace

std::optional<Runaway> find_runaway(SymbolizedRecord& symbolized, const record::Failure& failure,
                                    const Diagnosis& diagnosis) {
    if (diagnosis.limit.empty() && failure.kind != record::FailureKind::interrupted) {
        return std::nullopt;
    }
    RunawaySearch search(symbolized, failure, diagnosis);
    auto found = diagnosis.limit == "call_depth" ? search.deepest() : search.most_expensive();
    if (!found) return found;
    if (found->recursion) {
        found->around = {symbolized.inline_stack(found->node, record::no_offset).front()};
        const auto call = recursive_call(failure.stack, found->node);
        found->at =
            nearest_own_frame(symbolized, found->node, symbolized.inline_stack(found->node, call));
    } else {
        found->around = loop_head(symbolized, found->node, found->body.front());
        found->at = nearest_own_frame(symbolized, found->node, found->around);
    }
    return found;
}

}  // namespace costprof::diagnose
