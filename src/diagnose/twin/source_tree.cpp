#include "diagnose/twin/source_tree.hpp"

#include <algorithm>
#include <utility>

namespace costprof::diagnose {

using record::NodeId;

FunctionKey key_of(const symbols::Function& function) {
    if (function.file == nullptr) return {0, "", function.name};
    // One compiler names the type of a generic method where another names its parameter.
    return {function.line, function.file->identity(), function.without_type()};
}

Activation SourcePlace::activation() const {
    Activation frame{.node = call->node, .inline_stack = call->around};
    frame.inline_stack.push_back({call->function, file, line, column});
    return frame;
}

const SourcePlace* SourcePlace::within(const SourceCall& outer) const {
    const SourcePlace* place = this;
    while (place->call != nullptr && place->call != &outer) place = &place->call->called_at;
    return place->call != nullptr ? place : nullptr;
}

SourceTree::SourceTree(SymbolizedRecord& symbolized)
    : m_symbolized(symbolized), m_callers(symbolized.record().nodes().size()) {
    for (NodeId id = 1; id < m_callers.size(); ++id) {
        const record::Node& node = symbolized.node(id);
        if (!node.in_twin || !symbolized.is_wasm(id)) continue;
        if (symbolized.is_entry(id)) {
            const symbols::Function& entry = symbolized.symbols(id).function(node.function);
            m_calls.push_back({.function = &entry, .node = id, .calls = node.calls});
            m_callers[id] = {&m_calls.back(), entry.file, entry.line};
        } else {
            m_callers[id] = place_of({node.parent, node.call_site});
        }
        if (may_be_own(id)) count_lines(id);
    }
}

/// Without optimisation, none of the contract's code is inlined into a library's.
bool SourceTree::may_be_own(NodeId node) {
    return !m_symbolized.symbols(node).is_library(m_symbolized.node(node).function);
}

SourceCall& SourceTree::call_of(const SourcePlace& caller, NodeId node,
                                std::span<const symbols::SourceFrame> frames) {
    SourceCall*& known = m_known[{caller, frames.back().function}];
    if (known == nullptr) {
        known = &m_calls.emplace_back(SourceCall{.called_at = caller,
                                                 .function = frames.back().function,
                                                 .node = node,
                                                 .around = {frames.begin(), frames.end() - 1}});
        // All calls are ours to change; places only hand them out as constant.
        const_cast<SourceCall*>(caller.call)->children.push_back(known);
    }
    return *known;
}

SourcePlace SourceTree::place_of(record::Position position) {
    SourcePlace place = m_callers[position.node];
    if (!may_be_own(position.node)) return place;
    const std::span frames = m_symbolized.inline_stack(position.node, position.offset);
    for (size_t depth = 0; depth < frames.size(); ++depth) {
        const symbols::SourceFrame& frame = frames[depth];
        if (!frame.is_own()) continue;
        place = {&call_of(place, position.node, frames.first(depth + 1)), frame.file, frame.line,
                 frame.column};
    }
    return place;
}

void SourceTree::count_lines(NodeId node) {
    // A line ran as often as the most executed of its instructions.
    std::map<SourceCall::Line*, uint64_t> runs;
    std::set<SourceCall*> called;
    std::pair<const symbols::InlineStack*, uint64_t> last;
    for (const record::InstructionCost& instruction :
         m_symbolized.record().instruction_costs(node)) {
        if (instruction.executions == 0) continue;
        const symbols::InlineStack& frames = m_symbolized.inline_stack(node, instruction.offset);
        const std::pair current(&frames, instruction.executions);
        if (std::exchange(last, current) == current) continue;
        const SourcePlace innermost = place_of({node, instruction.offset});
        for (const SourcePlace* place = &innermost; place->call != m_callers[node].call;
             place = &place->call->called_at) {
            auto& call = const_cast<SourceCall&>(*place->call);
            if (called.insert(&call).second) {
                call.calls +=
                    call.around.empty() ? m_symbolized.node(node).calls : instruction.executions;
            }
            if (place->line == 0) continue;
            SourceCall::Line& line = call.lines[{place->file->identity(), place->line}];
            line.file = place->file;
            line.columns.insert(place->column);
            // A loop in a function that is inlined at the line does not run the line again.
            const bool is_direct = frames.size() == call.around.size() + 1;
            if (is_direct || !runs.contains(&line))
                runs[&line] = std::max(runs[&line], instruction.executions);
        }
    }
    for (const auto& [line, count] : runs) line->runs += count;
}

const SourceCall& SourceTree::root_of(NodeId node) const {
    const SourceCall* call = m_callers[node].call;
    while (!call->is_root()) call = call->called_at.call;
    return *call;
}

bool SourceTree::has_run(const symbols::Function& function) {
    const bool is_listed = !m_functions_run.empty();
    for (NodeId id = 1; !is_listed && id < m_callers.size(); ++id) {
        if (m_callers[id].call == nullptr) continue;
        for (const record::InstructionCost& instruction :
             m_symbolized.record().instruction_costs(id)) {
            if (instruction.executions == 0) continue;
            for (const symbols::SourceFrame& frame :
                 m_symbolized.inline_stack(id, instruction.offset)) {
                m_functions_run.insert(key_of(*frame.function));
            }
        }
    }
    return m_functions_run.contains(key_of(function));
}

}  // namespace costprof::diagnose
