#include "profile/build_stacks.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include "profile/line_runs.hpp"
#include "support/apportion.hpp"

namespace costprof::profile {
namespace {

using record::InstructionCost;
using record::NodeId;
using record::NodeKind;

bool lacks_line(const std::vector<FrameAtLine>& visible) {
    return !visible.empty() && visible.back().at.line == 0;
}

void add_cost_types(Stack& stack, const record::Node& node) {
    for (const auto& [type, cost] : node.by_cost_type)
        stack.by_cost_type[std::string(type)] += cost;
}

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
      m_natives(m_callers.size()),
      m_called_by_runaway(m_callers.size()) {
    if (profile.facts.platform == Platform::icp && !frames.shows_all())
        m_library_costs.emplace(symbolized);
    const record::Node& root = symbolized.node(record::root_node);
    add_cost_types(m_stacks.emplace_back(), root);
    add_cost(root_stack, root, root.charged);
    for (NodeId id = 1; id < m_callers.size(); ++id) {
        const record::Node& node = symbolized.node(id);
        if (node.in_twin) continue;
        m_called_by_runaway[id] = symbolized.is_wasm(node.parent) && !symbolized.is_entry(id) &&
                                  is_in_runaway(node.parent, node.call_site);
        const bool has_twin = frames.has_twin(id);
        if (has_twin && symbolized.is_wasm(id)) {
            m_callers[id] = m_callers[node.parent];
            add_twinned_function(id);
        } else if (node.kind == NodeKind::site) {
            m_callers[id] = has_twin ? twin_cursor(node.parent, node.call_site,
                                                   frames.twin_frames(id, record::no_offset))
                                     : caller_of(id);
        } else {
            m_callers[id] = caller_of(id);
            symbolized.is_wasm(id) ? add_function(id) : add_native(id);
        }
    }
    if (m_library_costs) add_library_frames();
    spread_instruction_fee();
}

void StackTable::add_cost(StackId stack, const record::Node& node, Cost cost) {
    m_stacks[stack].self += cost;
    m_priced_cpu.resize(m_stacks.size());
    m_priced_cpu[stack] += cost.cpu * node.cpu_price;
}

void StackTable::add_library_frames() {
    for (const LibraryCosts::Share& share : m_library_costs->notable(m_stacks)) {
        std::vector<FrameAtLine> frames;
        frames.reserve(share.frames.size());
        for (const std::string_view name : share.frames)
            frames.push_back({m_frames.library_frame(m_stacks[share.stack].frame, name)});
        const StackId leaf = descend({share.stack}, frames).stack;
        m_priced_cpu.resize(m_stacks.size());
        const auto move = [](uint64_t& from, uint64_t& to, uint64_t amount) {
            from -= amount;
            to += amount;
        };
        move(m_stacks[share.stack].self.cpu, m_stacks[leaf].self.cpu, share.cpu);
        move(m_stacks[share.stack].unexecuted, m_stacks[leaf].unexecuted, share.unexecuted);
        move(m_priced_cpu[share.stack], m_priced_cpu[leaf], share.priced_cpu);
    }
}

void StackTable::spread_instruction_fee() {
    for (const record::FeePart& part : m_symbolized.record().facts.fee) {
        if (!part.of_instructions) continue;
        const std::vector<uint64_t> shares = apportion(part.amount, m_priced_cpu);
        for (StackId id = 0; id < shares.size(); ++id) m_stacks[id].fee += shares[id];
    }
}

/// Host frames are leaves: a contract that the host calls becomes their sibling, under the calling
/// line.
StackTable::Cursor StackTable::caller_of(NodeId id) {
    const record::Node& node = m_symbolized.node(id);
    if (m_symbolized.is_wasm(node.parent)) {
        if (m_frames.has_twin(node.parent)) return twin_cursor(node.parent, node.call_site);
        const symbols::InlineStack& inline_stack =
            m_symbolized.inline_stack(node.parent, node.call_site);
        return descend(m_callers[node.parent],
                       frames_at(node.parent, node.call_site, inline_stack));
    }
    const bool nests =
        node.kind == NodeKind::part || m_symbolized.node(node.parent).kind == NodeKind::builtin;
    return nests ? m_natives[node.parent] : m_callers[node.parent];
}

StackTable::Cursor StackTable::descend(Cursor cursor, const std::vector<FrameAtLine>& visible) {
    for (const FrameAtLine& frame_at_line : visible) {
        const StackId parent =
            frame_at_line.replaces(cursor.last) ? m_stacks[cursor.stack].parent : cursor.stack;
        const Key key{parent, frame_at_line.frame, frame_at_line.at, frame_at_line.uncertain};
        const auto [known, added] = m_ids.try_emplace(key, m_stacks.size());
        if (added) {
            m_stacks.push_back(
                {.parent = parent, .frame = key.frame, .at = key.at, .uncertain = key.uncertain});
        }
        cursor = {known->second, frame_at_line};
    }
    return cursor;
}

std::vector<FrameAtLine> StackTable::frames_at(NodeId node, record::CodeOffset offset,
                                               const symbols::InlineStack& inline_stack) {
    std::vector<FrameAtLine> own = m_frames.frames_at(node, offset, inline_stack);
    if (m_runaway && m_runaway->holds(node, offset)) return with_runaway_frame(own);
    return own;
}

bool StackTable::is_in_runaway(NodeId node, record::CodeOffset offset) const {
    return m_runaway && (m_called_by_runaway[node] || m_runaway->holds(node, offset));
}

/// Inserts the runaway's frame under the function that contains it. That function's lines inside
/// the runaway move to the new frame.
std::vector<FrameAtLine> StackTable::with_runaway_frame(const std::vector<FrameAtLine>& own) {
    const NodeId node = m_runaway->node;
    const Location head = m_frames.location(node, m_runaway->at.file, m_runaway->at.line);
    FrameAtLine marker{
        m_frames.add({FrameKind::loop, m_frames.contract_name(m_symbolized.node(node).contract),
                      m_runaway->recursion ? "RECURSION" : "LOOP", head}),
        head};

    std::vector<FrameAtLine> visible =
        m_frames.has_twin(node)
            ? m_frames.twin_frames(node, m_frames.twin_lines()->match(node, m_runaway->around))
            : m_frames.visible_frames(node, m_runaway->around);
    const size_t depth = visible.size();
    const auto same_frame = [&](const FrameAtLine& a, const FrameAtLine& b) {
        return m_frames.is_same_function(a.frame, b.frame);
    };
    const bool nested =
        own.size() >= depth && std::equal(visible.begin(), visible.end(), own.begin(), same_frame);
    if (nested && depth > 0) {
        marker.at = own[depth - 1].at;
        marker.uncertain = own[depth - 1].uncertain;
    }
    visible.push_back(marker);
    if (nested)
        visible.insert(visible.end(), own.begin() + static_cast<ptrdiff_t>(depth), own.end());
    return visible;
}

void StackTable::add_native(NodeId id) {
    const record::Node& node = m_symbolized.node(id);
    m_natives[id] = descend(m_callers[id], {m_frames.native_frame(id)});
    add_cost(m_natives[id].stack, node, node.charged);
    Stack& stack = m_stacks[m_natives[id].stack];
    stack.fee += node.fee;
    stack.calls += node.calls;
    if (node.kind == NodeKind::host) stack.host_calls += node.calls;
    add_cost_types(stack, node);
}

void StackTable::add_function(NodeId id) {
    const record::Node& node = m_symbolized.node(id);
    const Cursor& caller = m_callers[id];
    std::vector<FrameAtLine> entry = m_frames.visible_frames(
        id, std::span(m_symbolized.inline_stack(id, record::no_offset)).first(1));
    const StackId own = descend(caller, entry).stack;
    if (!entry.empty() && !entry.front().replaces(caller.last)) m_stacks[own].calls += node.calls;
    add_cost(own, node, node.charged);

    LineRuns runs;
    const std::vector<InstructionCost> costs = m_symbolized.record().instruction_costs(id);
    symbols::Symbolizer& module = m_symbolized.symbols(id);
    // Neighbours mostly have the same frames, which are then worked out once.
    const symbols::InlineStack* known_frames = nullptr;
    std::vector<FrameAtLine> visible;
    std::optional<StackId> own_stack;
    // Backwards, since an instruction with no line mostly fetches an operand for the next one.
    std::optional<std::pair<uint64_t, StackId>> next;
    for (const InstructionCost& cost : costs | std::views::reverse) {
        if (cost.billed == 0) continue;
        const symbols::InlineStack& inline_stack = m_symbolized.inline_stack(id, cost.offset);
        const bool is_plain = !m_runaway && module.is_certain(cost.offset);
        if (!is_plain || &inline_stack != known_frames) {
            visible = frames_at(id, cost.offset, inline_stack);
            own_stack.reset();
        }
        known_frames = is_plain ? &inline_stack : nullptr;
        const bool has_own_line = !visible.empty() && !lacks_line(visible);
        const bool feeds_next =
            lacks_line(visible) && next && next->first == cost.executions && cost.executions != 0;
        if (!feeds_next && !own_stack) own_stack = descend(caller, visible).stack;
        const StackId stack = feeds_next ? next->second : own_stack.value();
        add_cost(stack, node, {.cpu = cost.billed});
        m_stacks[stack].unexecuted += cost.unexecuted;
        if (m_library_costs) m_library_costs->add(id, cost, stack);
        runs.prepend(stack, has_own_line ? std::optional(cost.executions) : std::nullopt);
        if (has_own_line) next.emplace(cost.executions, stack);
    }
    for (const auto& [stack, count] : runs.finish()) m_stacks[stack].executions += count;
}

StackId StackTable::add_label(const diagnose::Stack& stack, const record::Failure& failure,
                              const Frame& label) {
    return descend(stack.empty() ? Cursor{} : cursor_of(stack.back(), failure),
                   {FrameAtLine{m_frames.add(label)}})
        .stack;
}

StackTable::Cursor StackTable::cursor_of(const diagnose::Activation& last,
                                         const record::Failure& failure) {
    if (m_symbolized.node(last.node).in_twin) {
        // The shipped frame that the twin's stand for.
        const auto shipped = std::ranges::find_if(
            failure.stack | std::views::reverse,
            [&](const record::StackFrame& frame) { return m_symbolized.is_wasm(frame.node); });
        return twin_cursor(shipped->node, shipped->offset, m_frames.twin_frames(last));
    }
    if (!m_symbolized.is_wasm(last.node)) return m_natives[last.node];
    if (m_frames.has_twin(last.node)) return twin_cursor(last.node, last.offset);
    return descend(m_callers[last.node], frames_at(last.node, last.offset, last.inline_stack));
}

}  // namespace costprof::profile
