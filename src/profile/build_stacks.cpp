#include "profile/build_stacks.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

namespace costprof::profile {
namespace {

using record::InstructionCost;
using record::NodeId;
using record::NodeKind;

bool lacks_line(const std::vector<FrameAtLine>& visible) {
    return !visible.empty() && visible.back().at.line == 0;
}

/// Counts how often each line ran: the most times that any contiguous range of its instructions was
/// entered. So a loop in library code inlined at a line does not count as running the line again.
class LineRuns {
public:
    /// Takes instructions in reverse order. One without its own line only ends the current range.
    void prepend(StackId line, std::optional<uint64_t> executions) {
        if (line != m_line || !executions) close_range();
        m_line = line;
        // A range does not start at an instruction that never ran, or at a function's entry charge.
        if (executions.value_or(0) != 0) m_entered = *executions;
    }

    const std::unordered_map<StackId, uint64_t>& finish() {
        close_range();
        return m_runs;
    }

private:
    void close_range() { m_runs[m_line] = std::max(m_runs[m_line], std::exchange(m_entered, 0)); }

    std::unordered_map<StackId, uint64_t> m_runs;
    StackId m_line = root_stack;
    uint64_t m_entered = 0;
};

}  // namespace

size_t StackTable::KeyHash::operator()(const Key& key) const {
    constexpr uint64_t odd = 0x9e37'79b9'7f4a'7c15;
    return ((uint64_t{key.parent} << 32 | key.frame) * odd >> 16) + key.at.line;
}

StackTable::StackTable(diagnose::SymbolizedRecord& symbolized, FrameTable& frames, Profile& profile,
                       std::optional<diagnose::Runaway> runaway)
    : m_symbolized(symbolized),
      m_frames(frames),
      m_stacks(profile.stacks),
      m_runaway(std::move(runaway)),
      m_callers(symbolized.record().nodes().size()),
      m_natives(m_callers.size()) {
    const record::Node& root = symbolized.node(record::root_node);
    m_stacks.push_back({.self = root.charged, .by_cost_type = root.by_cost_type});
    for (NodeId id = 1; id < m_callers.size(); ++id) {
        m_callers[id] = caller_of(id);
        if (symbolized.is_wasm(id)) {
            add_function(id);
        } else {
            add_native(id);
        }
    }
}

/// Host frames are leaves: a contract that the host calls becomes their sibling, under the calling
/// line.
StackTable::Cursor StackTable::caller_of(NodeId id) {
    const record::Node& node = m_symbolized.node(id);
    if (m_symbolized.is_wasm(node.parent)) {
        const symbols::InlineStack& inline_stack =
            m_symbolized.inline_stack(node.parent, node.call_site);
        return descend(m_callers[node.parent],
                       frames_at(node.parent, node.call_site, inline_stack));
    }
    const bool nests = m_symbolized.node(node.parent).kind == NodeKind::builtin;
    return nests ? m_natives[node.parent] : m_callers[node.parent];
}

StackTable::Cursor StackTable::descend(Cursor cursor, const std::vector<FrameAtLine>& visible) {
    for (const FrameAtLine& frame_at_line : visible) {
        const StackId parent =
            frame_at_line.replaces(cursor.last) ? m_stacks[cursor.stack].parent : cursor.stack;
        const auto [known, added] =
            m_ids.try_emplace({parent, frame_at_line.frame, frame_at_line.at}, m_stacks.size());
        if (added)
            m_stacks.push_back(
                {.parent = parent, .frame = frame_at_line.frame, .at = frame_at_line.at});
        cursor = {known->second, frame_at_line};
    }
    return cursor;
}

std::vector<FrameAtLine> StackTable::frames_at(NodeId node, record::CodeOffset offset,
                                               const symbols::InlineStack& inline_stack) {
    const bool in_runaway = m_runaway && m_runaway->node == node && offset >= m_runaway->begin &&
                            offset <= m_runaway->end;
    return in_runaway ? frames_in_runaway(node, inline_stack)
                      : m_frames.visible_frames(node, inline_stack);
}

/// Inserts the runaway's frame under the function that contains it. That function's lines inside
/// the runaway move to the new frame.
std::vector<FrameAtLine> StackTable::frames_in_runaway(NodeId node,
                                                       const symbols::InlineStack& inline_stack) {
    const symbols::InlineStack& around = m_runaway->around;
    const Location head = m_frames.location(node, m_runaway->at.file, m_runaway->at.line);
    FrameAtLine marker{
        m_frames.add({FrameKind::loop, m_frames.contract_name(m_symbolized.node(node).contract),
                      m_runaway->recursion ? "RECURSION" : "LOOP", head}),
        head};
    std::vector<FrameAtLine> visible = m_frames.visible_frames(node, around);
    const std::vector<FrameAtLine> own = m_frames.visible_frames(node, inline_stack);
    const size_t depth = visible.size();
    const auto same_frame = [](const FrameAtLine& a, const FrameAtLine& b) {
        return a.frame == b.frame;
    };
    const bool nested =
        own.size() >= depth && std::equal(visible.begin(), visible.end(), own.begin(), same_frame);
    if (nested && depth > 0) marker.at = own[depth - 1].at;
    visible.push_back(marker);
    if (nested)
        visible.insert(visible.end(), own.begin() + static_cast<ptrdiff_t>(depth), own.end());
    return visible;
}

void StackTable::add_native(NodeId id) {
    const record::Node& node = m_symbolized.node(id);
    m_natives[id] = descend(m_callers[id], {m_frames.native_frame(id)});
    Stack& stack = m_stacks[m_natives[id].stack];
    stack.self += node.charged;
    stack.calls += node.calls;
    if (node.kind == NodeKind::host) stack.host_calls += node.calls;
    for (const auto& [type, cost] : node.by_cost_type) stack.by_cost_type[type] += cost;
}

void StackTable::add_function(NodeId id) {
    const record::Node& node = m_symbolized.node(id);
    const Cursor& caller = m_callers[id];
    std::vector<FrameAtLine> entry = m_frames.visible_frames(
        id, std::span(m_symbolized.inline_stack(id, record::no_offset)).first(1));
    const StackId own = descend(caller, entry).stack;
    if (!entry.empty() && !entry.front().replaces(caller.last)) m_stacks[own].calls += node.calls;
    m_stacks[own].self += node.charged;

    LineRuns runs;
    const std::vector<InstructionCost> costs = m_symbolized.record().instruction_costs(id);
    // Backwards, since an instruction with no line mostly fetches an operand for the next one.
    std::optional<std::pair<uint64_t, std::vector<FrameAtLine>>> next;
    for (const InstructionCost& cost : costs | std::views::reverse) {
        if (cost.billed == 0) continue;
        std::vector<FrameAtLine> visible =
            frames_at(id, cost.offset, m_symbolized.inline_stack(id, cost.offset));
        const bool has_own_line = !visible.empty() && !lacks_line(visible);
        if (lacks_line(visible)) {
            const bool feeds_next = next && next->first == cost.executions && cost.executions != 0;
            if (feeds_next) visible = next->second;
        }
        const StackId stack = descend(caller, visible).stack;
        m_stacks[stack].self.cpu += cost.billed;
        m_stacks[stack].unexecuted += cost.unexecuted;
        runs.prepend(stack, has_own_line ? std::optional(cost.executions) : std::nullopt);
        if (!visible.empty() && !lacks_line(visible))
            next.emplace(cost.executions, std::move(visible));
    }
    for (const auto& [stack, count] : runs.finish()) m_stacks[stack].executions += count;
}

StackId StackTable::add_label(const diagnose::Stack& stack, const Frame& label) {
    Cursor cursor;
    if (!stack.empty()) {
        const diagnose::Activation& last = stack.back();
        cursor = m_symbolized.is_wasm(last.node)
                     ? descend(m_callers[last.node],
                               frames_at(last.node, last.offset, last.inline_stack))
                     : m_natives[last.node];
    }
    return descend(cursor, {FrameAtLine{m_frames.add(label)}}).stack;
}

}  // namespace costprof::profile
