#include "diagnose/twin/twin_lines.hpp"

#include <algorithm>
#include <ranges>

#include "diagnose/function_body.hpp"

namespace costprof::diagnose {

namespace {

using record::CodeOffset;
using record::NodeId;

bool has_own_frame(const symbols::InlineStack& frames) {
    return std::ranges::any_of(frames, &symbols::SourceFrame::is_own);
}

void doubt(LineMatch& match, Certainty certainty) {
    match.certainty = std::max(match.certainty, certainty);
}

/// Moves the match to the frame's line in `call`. If the call is of another function, their code is
/// the same, so it takes the line that is as far from the declaration.
void enter_call(LineMatch& match, const SourceCall& call, const symbols::SourceFrame& frame,
                bool ran) {
    match.place = {&call};
    match.rest.clear();
    const bool is_same = key_of(*call.function) == key_of(*frame.function);
    match.is_renamed = match.is_renamed || !is_same;
    if (frame.line == 0 || call.function->file == nullptr) return;

    const symbols::SourceFile* file = is_same ? frame.file : call.function->file;
    const uint32_t number =
        is_same ? frame.line : frame.line - frame.function->line + call.function->line;
    const auto line = call.lines.find({file->identity(), number});
    if (line == call.lines.end()) {
        // Skipped code is billed under its own line.
        if (!ran && is_same) match.place = {&call, file, number, frame.column};
        if (ran) doubt(match, Certainty::line_unknown);
        return;
    }
    match.place = {&call, line->second.file, number, frame.column};
    // The signature, one line of code, and the closing brace.
    constexpr size_t lines_of_short_function = 3;
    if (!is_same && number != call.function->line && !line->second.columns.contains(frame.column) &&
        call.lines.size() > lines_of_short_function) {
        doubt(match, Certainty::line_unknown);
    }
}

bool is_same_line(const SourcePlace& a, const SourcePlace& b) {
    return a.call == b.call && a.line == b.line;
}

/// A call that leads only through library code to its host calls is where they are.
void move_to_host_calls(LineMatch& match, const HostCalls& host_calls) {
    match.place = most_frequent(host_calls);
    match.certainty = Certainty::certain;
    for (const auto& [place, times] : host_calls) {
        if (is_same_line(place, match.place)) continue;
        const bool same_function =
            key_of(*place.call->function) == key_of(*match.place.call->function);
        doubt(match, same_function ? Certainty::line_unknown : Certainty::function_unknown);
    }
}

/// A call of own code is on the line that all of its host calls came through.
void move_toward_host_calls(LineMatch& match, const HostCalls& host_calls) {
    const SourcePlace* through = most_frequent(host_calls).within(*match.place.call);
    const bool all_agree =
        through != nullptr && std::ranges::all_of(host_calls, [&](const auto& made) {
            const SourcePlace* other = made.first.within(*match.place.call);
            return other != nullptr && is_same_line(*other, *through);
        });
    if (!all_agree) return doubt(match, Certainty::line_unknown);
    match.place = *through;
    if (match.certainty == Certainty::line_unknown) match.certainty = Certainty::certain;
}

}  // namespace

TwinLines::TwinLines(SymbolizedRecord& symbolized, bool keeps_library_frames)
    : m_symbolized(symbolized),
      m_keeps_library_frames(keeps_library_frames),
      m_tree(symbolized),
      m_nodes(symbolized.record().nodes().size()) {
    for (NodeId id = 1; id < m_nodes.size(); ++id) {
        const record::Node& node = symbolized.node(id);
        const record::Node& parent = symbolized.node(node.parent);
        if (node.in_twin) continue;
        if (!symbolized.is_entry(id)) {
            const bool is_inside = symbolized.is_wasm(id) || node.twin.offset != record::no_offset;
            if (is_inside) m_nodes[id].root = m_nodes[node.parent].root;
        } else if (parent.kind == record::NodeKind::site &&
                   parent.twin.offset == record::no_offset) {
            m_nodes[id].root = &m_tree.root_of(parent.twin.node);
        }
    }
    collect_host_calls();
    for (NodeId id = 1; id < m_nodes.size(); ++id) {
        if (covers(id) && symbolized.is_wasm(id)) match_instructions(id);
    }
}

bool TwinLines::has_own_code(NodeId node) {
    if (!m_nodes[node].own_callees.empty()) return true;
    return std::ranges::any_of(
        m_symbolized.record().instruction_costs(node), [&](const auto& cost) {
            return cost.executions != 0 &&
                   has_own_frame(m_symbolized.inline_stack(node, cost.offset));
        });
}

void TwinLines::collect_host_calls() {
    for (auto id = static_cast<NodeId>(m_nodes.size()); id-- > 1;) {
        const record::Node& node = m_symbolized.node(id);
        NodeState& parent = m_nodes[node.parent];
        if (node.kind == record::NodeKind::host && covers(node.parent) &&
            !m_symbolized.is_wasm(node.parent)) {
            const SourcePlace place = m_tree.place_of(m_symbolized.node(node.parent).twin);
            parent.host_calls[place] += node.calls;
            parent.matches[record::no_offset] = {place};
        }
        if (!covers(id) || m_symbolized.is_entry(id)) continue;
        for (const auto& [place, times] : m_nodes[id].host_calls) {
            parent.host_calls[place] += times;
            parent.host_calls_at[node.call_site][place] += times;
        }
        if (m_symbolized.is_wasm(id) && has_own_code(id)) parent.own_callees.insert(node.call_site);
    }
}

void TwinLines::match_instructions(NodeId node) {
    const auto costs = m_symbolized.record().instruction_costs(node);
    auto& matches = m_nodes[node].matches;
    const record::Node& own = m_symbolized.node(node);
    const symbols::Symbolizer& module = m_symbolized.symbols(node);
    const CodeOffset begin = module.module().functions[own.function].begin;
    const LineMatch& entry = matches[begin] = match_instruction(node, begin, true);
    const symbols::SourceFrame& function = m_symbolized.inline_stack(node, begin).front();
    m_called.emplace(own.contract,
                     key_of(function.is_own() ? *entry.place.call->function : *function.function));

    // Those that ran come first, since they show which functions were merged.
    for (const bool ran : {true, false}) {
        const symbols::InlineStack* last_frames = nullptr;
        auto last = matches.end();
        for (const record::InstructionCost& cost : costs) {
            if ((cost.executions != 0) != ran || cost.offset == begin) continue;
            // Without host calls or other origins, its frames alone decide the match.
            const bool is_plain = (!ran || module.is_certain(cost.offset)) &&
                                  !m_nodes[node].host_calls_at.contains(cost.offset);
            const auto* frames = is_plain ? &m_symbolized.inline_stack(node, cost.offset) : nullptr;
            const bool is_same = is_plain && frames == last_frames;
            last = matches.insert_or_assign(
                matches.end(), cost.offset,
                is_same ? last->second : match_instruction(node, cost.offset, ran));
            last_frames = frames;
        }
    }
    // An instruction with no line mostly fetches an operand for the next one.
    const LineMatch* next = nullptr;
    uint64_t next_executions = 0;
    for (const record::InstructionCost& cost : costs | std::views::reverse) {
        LineMatch& match = matches[cost.offset];
        if (match.place.line != 0 || has_own_frame(match.rest)) {
            next = &match;
            next_executions = cost.executions;
        } else if (cost.executions != 0 && cost.executions == next_executions &&
                   !m_nodes[node].own_callees.contains(cost.offset)) {
            const Certainty own_certainty = match.certainty;
            match = *next;
            doubt(match, std::min(own_certainty, Certainty::line_unknown));
        }
    }
}

LineMatch TwinLines::match_instruction(NodeId node, CodeOffset offset, bool ran) {
    const NodeState& state = m_nodes[node];
    const auto led_to = state.host_calls_at.find(offset);
    const bool has_host_calls = led_to != state.host_calls_at.end();
    const HostCalls& host_calls = has_host_calls ? led_to->second : state.host_calls;
    LineMatch match = follow(node, m_symbolized.inline_stack(node, offset), host_calls, ran);

    if (symbols::Symbolizer& module = m_symbolized.symbols(node);
        ran && !module.is_certain(offset)) {
        // Of the places that were folded into one instruction, the twin may have run just one.
        const auto others = module.other_inline_stacks(offset);
        if (others.empty() && has_own_frame(m_symbolized.inline_stack(node, offset))) {
            doubt(match, Certainty::line_unknown);
        }
        for (const symbols::InlineStack& frames : others) {
            const LineMatch other = follow(node, frames, host_calls, true);
            if (other.certainty != Certainty::certain || other.place.line == 0) continue;
            if (match.place.line == 0 || (match.is_renamed && !other.is_renamed)) {
                match = other;
            } else if (!is_same_line(other.place, match.place) &&
                       other.is_renamed == match.is_renamed) {
                doubt(match, Certainty::line_unknown);
            }
        }
    }
    if (has_host_calls && state.own_callees.contains(offset)) {
        move_toward_host_calls(match, host_calls);
    } else if (has_host_calls) {
        move_to_host_calls(match, host_calls);
        std::erase_if(match.rest, [](const symbols::SourceFrame& frame) { return frame.is_own(); });
    }
    return match;
}

LineMatch TwinLines::follow(NodeId node, const symbols::InlineStack& frames,
                            const HostCalls& host_calls, bool ran) {
    const record::Node& own = m_symbolized.node(node);
    const SourceCall& root = root_of(node);
    const bool is_entry = m_symbolized.is_entry(node);
    LineMatch match = is_entry ? LineMatch{{&root, root.function->file, root.function->line}}
                               : this->match(own.parent, own.call_site);
    for (const symbols::SourceFrame& frame : frames) {
        if (!frame.is_own()) {
            const bool is_kept =
                m_keeps_library_frames && frame.function->role != symbols::Role::generated &&
                !frame.function->wraps_method && (!ran || m_tree.has_run(*frame.function));
            if (is_kept) match.rest.push_back(frame);
            continue;
        }
        const bool is_called = &frame == frames.data();
        const ShippedFrame shipped{*frame.function, is_called,
                                   is_called && !is_entry && is_stub(own.parent),
                                   is_called ? m_nodes[node].host_calls : host_calls};
        const CallChoice choice =
            has_own_frame(match.rest) ? CallChoice{} : call_for(node, match.place, shipped, ran);
        if (choice.call != nullptr) {
            // A call knows the line that it came from.
            if (match.certainty == Certainty::line_unknown) match.certainty = Certainty::certain;
            enter_call(match, *choice.call, frame, ran);
            if (!choice.is_certain) {
                const bool is_same = key_of(*choice.call->function) == key_of(*frame.function);
                doubt(match, is_same ? Certainty::line_unknown : Certainty::function_unknown);
            }
        } else if (!ran) {
            if (match.is_renamed) break;
            match.rest.push_back(frame);
        } else if (m_symbolized.node(root.node).is_cut) {
            match.rest.push_back(frame);
            doubt(match, Certainty::function_unknown);
        } else {
            doubt(match, Certainty::line_unknown);
            break;
        }
    }
    return match;
}

CallChoice TwinLines::call_for(NodeId node, const SourcePlace& caller, const ShippedFrame& frame,
                               bool ran) {
    auto& renamed = m_nodes[node].renamed;
    const CallChoice choice = choose_call(caller, frame);
    if (choice.call == nullptr) return choice;
    if (key_of(*choice.call->function) == key_of(frame.function)) {
        // Skipped code is not part of a call that another line made.
        const bool is_here = frame.is_called || caller.line == 0 || caller.call->is_root() ||
                             is_same_line(choice.call->called_at, caller);
        return ran || is_here ? choice : CallChoice{};
    }
    if (ran) renamed[{caller.call, &frame.function}] = choice.call;
    return renamed.contains({caller.call, &frame.function}) ? choice : CallChoice{};
}

bool TwinLines::is_stub(NodeId node) {
    return only_forwards(m_symbolized.symbols(node).module(), m_symbolized.node(node).function);
}

const LineMatch& TwinLines::match(NodeId node, CodeOffset offset) {
    auto& matches = m_nodes[node].matches;
    if (const auto known = matches.find(offset); known != matches.end()) return known->second;
    return matches[offset] = match_instruction(node, offset, true);
}

LineMatch TwinLines::match(NodeId node, const symbols::InlineStack& frames) {
    return follow(node, frames, m_nodes[node].host_calls, false);
}

void TwinLines::correct(Diagnosis& found, std::optional<Runaway>& runaway) {
    if (runaway && covers(runaway->node)) {
        const LineMatch head = match(runaway->node, runaway->around);
        if (head.is_renamed || !has_own_frame(runaway->around))
            runaway->at = head.place.activation().inline_stack.back();
    }
    Stack& stack = found.stack;
    const auto last = std::ranges::find_if(
        stack | std::views::reverse,
        [&](const Activation& frame) { return m_symbolized.is_wasm(frame.node); });
    if (last == stack.rend() || !covers(last->node)) return;
    const LineMatch& matched = match(last->node, last->offset);
    if (!matched.is_renamed) return;
    Activation innermost = matched.place.activation();
    innermost.offset = last->offset;
    const Stack corrected = stack_to(m_symbolized, std::move(innermost));
    const auto entry = std::find_if(last, stack.rend(), [&](const Activation& frame) {
        return m_symbolized.is_entry(frame.node);
    });
    stack.insert(stack.erase(entry.base() - 1, last.base()), corrected.begin(), corrected.end());
    found.doubt = matched.certainty == Certainty::certain
                      ? ""
                      : "the optimiser merged this code with other code";
    found.candidates.clear();
}

bool TwinLines::is_called(record::ContractId contract, const symbols::Function& function) const {
    return m_called.contains({contract, key_of(function)});
}

Stack stack_to(SymbolizedRecord& symbolized, Activation innermost) {
    Stack stack{std::move(innermost)};
    while (!symbolized.is_entry(stack.back().node)) {
        const record::Node& callee = symbolized.node(stack.back().node);
        stack.push_back({.node = callee.parent,
                         .offset = stack.back().offset,
                         .inline_stack = symbolized.inline_stack(callee.parent, callee.call_site)});
    }
    std::ranges::reverse(stack);
    return stack;
}

}  // namespace costprof::diagnose
