// The profiler's part in following a failure: where it arose, and what was running.

#include "soroban/host/profiler.hpp"

namespace costprof::soroban::host {

void Profiler::raise(Origin origin) {
    const Frame& failing = top();
    origin.contract = failing.contract;
    origin.refused = m_refused;
    origin.function = failing.function;
    origin.argument_count = failing.arguments.size();
    if (failing.invocation) origin.input_log = failing.invocation->failing_inputs();
    for (const Frame& frame : m_frames) {
        if (auto twin = frame.invocation ? frame.invocation->twin_stack() : std::nullopt) {
            origin.twins.push_back(std::move(*twin));
            origin.handles.push_back(frame.invocation->handles());
        }
    }
    m_failures.raise(std::move(origin));
    if (m_history) m_history->raise();
}

/// The run went on, so any failure that was unwinding has been caught.
void Profiler::recover() {
    if (!m_failures.unwinding()) return;
    const size_t number = m_failures.recover();
    if (m_history) m_history->catch_failure(number);
}

/// Appends `last`, after those of its ancestors that are not Wasm functions.
void Profiler::append_native(std::vector<record::StackFrame>& stack, record::NodeId last) const {
    const record::Node& node = m_record.node(last);
    if (node.kind == record::NodeKind::root || node.kind == record::NodeKind::function) return;
    append_native(stack, node.parent);
    stack.push_back({.node = last});
}

void Profiler::raise_here() {
    const Frame& frame = top();
    std::vector<record::StackFrame> stack = m_machine.freeze();
    const bool returned_it = frame.exit && frame.payer == frame.own_payer;
    if (returned_it && frame.exit->node != record::root_node) {
        append_native(stack, m_record.node(frame.exit->node).parent);
        stack.push_back(*frame.exit);
    } else {
        append_native(stack, frame.culprit.value_or(frame.payer));
    }
    raise({.stack = std::move(stack), .depth = m_frames.size() - 1});
}

/// Returns whether to mark the diagnostics, which is done once, when the error is first known.
bool Profiler::note_error(std::optional<HostError> error) {
    if (!m_failures.unwinding()) raise_here();
    const bool marked = m_failures.pass(error, m_marks);
    m_marks += marked ? 1 : 0;
    return marked;
}

bool Profiler::caught() {
    settle();
    // The caller gets a generic error; the diagnostics have the real one.
    const bool marked = note_error(std::nullopt);
    recover();
    return marked;
}

}  // namespace costprof::soroban::host
