// The stacks of an invocation that has a debug twin. Costs are the shipped code's; frames, lines
// and counts are the twin's.

#include <ranges>

#include "diagnose/places.hpp"
#include "profile/build_stacks.hpp"
#include "profile/line_runs.hpp"

namespace costprof::profile {

StackTable::Cursor StackTable::twin_cursor(record::NodeId node, record::CodeOffset offset,
                                           const std::vector<FrameAtLine>& frames) {
    return descend(m_callers[node],
                   is_in_runaway(node, offset) ? with_runaway_frame(frames) : frames);
}

StackTable::Cursor StackTable::twin_cursor(record::NodeId node, record::CodeOffset offset) {
    return twin_cursor(node, offset, m_frames.twin_frames(node, offset));
}

void StackTable::add_twinned_function(record::NodeId id) {
    diagnose::TwinLines& lines = *m_frames.twin_lines();
    const diagnose::SourceCall& root = lines.root_of(id);
    // A twin that ran another distance than the shipped code has other counts.
    const bool is_cut = m_symbolized.node(root.node).is_cut;
    if (m_symbolized.is_entry(id) && !is_cut) add_twin_counts(m_callers[id], root);

    const record::Node& node = m_symbolized.node(id);
    const record::CodeOffset begin =
        m_symbolized.symbols(id).module().functions[node.function].begin;
    const bool is_own = m_symbolized.inline_stack(id, begin).front().is_own();
    const bool is_method = is_own && lines.match(id, begin).place.call->called_at.call == &root;
    if (is_cut && (m_symbolized.is_entry(id) || (is_own && !is_method))) {
        m_stacks[twin_cursor(id, begin).stack].calls += node.calls;
    }

    LineRuns runs;
    const diagnose::LineMatch* last = nullptr;
    StackId stack = root_stack;
    const std::vector<record::InstructionCost> costs = m_symbolized.record().instruction_costs(id);
    for (const record::InstructionCost& cost : costs | std::views::reverse) {
        if (cost.billed == 0) continue;
        const diagnose::LineMatch& match = lines.match(id, cost.offset);
        if (last == nullptr || match != *last || m_runaway)
            stack = twin_cursor(id, cost.offset).stack;
        last = &match;
        add_cost(stack, node, {.cpu = cost.billed});
        m_stacks[stack].unexecuted += cost.unexecuted;
        if (!is_cut) continue;
        const symbols::SourceFrame* own =
            diagnose::own_frame(m_symbolized.inline_stack(id, cost.offset));
        const bool has_own_line =
            own != nullptr && own->line != 0 && match.certainty == diagnose::Certainty::certain;
        runs.prepend(stack, has_own_line ? std::optional(cost.executions) : std::nullopt);
    }
    for (const auto& [line, count] : runs.finish()) m_stacks[line].executions += count;
}

/// Every line that ran gets a stack, even one whose code the optimiser removed.
// NOLINTNEXTLINE(misc-no-recursion): the tree folds recursion
void StackTable::add_twin_counts(const Cursor& caller, const diagnose::SourceCall& call) {
    const auto stack_at = [&](const diagnose::SourcePlace& place) {
        return descend(caller, m_frames.twin_frames(place.activation()));
    };
    const Cursor declared = stack_at({&call, call.function->file, call.function->line});
    // A root shares its frame with the method, which may not have been reached.
    const bool is_method = !call.is_root() && call.called_at.call->is_root() &&
                           m_stacks[declared.stack].parent == caller.stack;
    if (!is_method && !m_frames.is_inlined(declared.last.frame)) {
        m_stacks[declared.stack].calls += call.calls;
    }
    for (const auto& [key, line] : call.lines) {
        const StackId stack = stack_at({&call, line.file, key.second}).stack;
        m_stacks[stack].executions += line.runs;
    }
    for (const diagnose::SourceCall* child : call.children) add_twin_counts(caller, *child);
}

}  // namespace costprof::profile
