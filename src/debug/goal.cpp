#include "debug/goal.hpp"

#include <algorithm>

namespace costprof::debug {

Goal::Goal(Kind kind, size_t call, const Tracer& tracer, const Frame& from)
    : m_kind(from.invocation != nullptr ? kind : Kind::any_line),
      m_call(call),
      m_invocation(from.invocation_number),
      m_depth(from.depth),
      m_instruction(from.instruction) {
    if (from.source.file != nullptr) m_line = {from.source.file->identity(), from.source.line};
    for (const Invocation* each = from.invocation; each != nullptr; each = tracer.caller_of(*each))
        m_contexts.push_back(each->context);
    if ((m_kind != Kind::step_over && m_kind != Kind::step_back) || !m_line) return;
    for (const Place& place : from.invocation->module->places_in(from.state->function)) {
        if (place.kind != Place::Kind::resumed || place.source->function != from.source.function)
            continue;
        const uint32_t await = place.source->line;
        if (m_kind == Kind::step_over ? await == m_line->line : await < m_line->line)
            m_awaiting = place.source->function;
    }
}

bool Goal::ends_in(size_t call, const Invocation& invocation) const {
    if (call != m_call || m_kind == Kind::step_in) return true;
    const auto known = std::ranges::find(m_contexts, invocation.context);
    // The hooks of an upgrade have no context, and follow one another.
    if (known == m_contexts.end() || invocation.context == 0)
        return invocation.calling_context == 0;
    return m_kind != Kind::step_out || known != m_contexts.begin();
}

bool Goal::is_met(size_t call, const Tracer& tracer, uint64_t tick) const {
    const Place* place = m_kind == Kind::none ? nullptr : tracer.place_at(tick);
    if (place == nullptr) return false;
    const bool is_line = tracer.begins_line(tick);
    if (m_kind == Kind::any_line) return is_line;
    if (m_kind == Kind::visit) return is_line && call == m_call && m_line->is_at(place->source);

    const engine::Stepping::Passage& at = tracer.stepping().passage(tick);
    const Invocation& invocation = tracer.invocations()[at.invocation];
    const bool is_own_context = call == m_call && invocation.context == m_contexts.front();
    if (m_awaiting != nullptr && is_own_context)
        return is_line && place->source != nullptr && place->source->function == m_awaiting;
    const bool is_return = place->kind == Place::Kind::returned && m_kind != Kind::step_back;
    if (call != m_call || at.invocation != m_invocation) {
        const bool is_back_in_caller =
            (is_return && call == m_call && at.invocation < m_invocation) ||
            (place->kind == Place::Kind::resumed && m_kind != Kind::step_back);
        return (is_line || is_back_in_caller) && ends_in(call, invocation);
    }
    const Depth depth{at.depth, place->level};
    if (depth < m_depth) return is_line || is_return;
    return is_line && m_kind != Kind::step_out && (m_kind == Kind::step_in || depth == m_depth);
}

bool Goal::is_own_line(size_t call, const Tracer& tracer, uint64_t tick) const {
    const Place& place = *tracer.place_at(tick);
    const engine::Stepping::Passage& at = tracer.stepping().passage(tick);
    return m_kind == Kind::step_back && call == m_call && at.invocation == m_invocation &&
           Depth{at.depth, place.level} == m_depth &&
           (m_line ? m_line->is_at(place.source) : place.instruction == m_instruction);
}

uint32_t Goal::depth_limit(size_t call, const Tracer& tracer) const {
    if (m_kind == Kind::none || tracer.running().empty()) return 0;
    if (m_kind == Kind::any_line || m_kind == Kind::visit || m_kind == Kind::step_in)
        return UINT32_MAX;
    const uint32_t running = tracer.running().back().invocation;
    if (call == m_call && running == m_invocation) return m_depth.calls + 1;
    return ends_in(call, tracer.invocations()[running]) ? UINT32_MAX : 0;
}

}  // namespace costprof::debug
