#include "debug/tracer.hpp"

#include <algorithm>

namespace costprof::debug {

Tracer::~Tracer() {
    end_cut();
}

void Tracer::enter(Invocation invocation, engine::Machine& machine, TrapHandler on_trap) {
    m_stepping->invocation = static_cast<uint32_t>(m_invocations.size());
    m_invocations.push_back(std::move(invocation));
    m_running.push_back({m_stepping->invocation, &machine});
    m_aligned_fuel.push_back(machine.fuel());
    machine.set_poll([this] { return poll(); });
    machine.set_inspector({.at_stop_point = [this] { return pass_place(); },
                           .at_trap =
                               [this, handle = std::move(on_trap)](engine::Trap trap) {
                                   handle(trap, m_cut && (m_cut->is_reached || !m_cut->is_on_line));
                               },
                           .stepping = m_stepping.get()});
    m_listener.switched();
}

void Tracer::leave() {
    if (m_cut && m_cut->is_on_line && !m_cut->is_reached)
        m_missed_cuts.insert(m_running.back().invocation);
    end_cut();
    m_running.back().machine->set_inspector({});
    m_running.pop_back();
    m_aligned_fuel.pop_back();
    if (!m_running.empty()) m_stepping->invocation = m_running.back().invocation;
    m_listener.switched();
}

void Tracer::align(record::Cost spent) {
    m_aligned = spent;
    if (!m_running.empty()) m_aligned_fuel.back() = m_running.back().machine->fuel();
}

record::Cost Tracer::cost() const {
    if (m_running.empty()) return m_aligned;
    const auto [invocation, machine] = m_running.back();
    const auto fuel = static_cast<uint64_t>(m_aligned_fuel.back() - machine->fuel());
    return {m_aligned.cpu + fuel * m_invocations[invocation].cpu_per_fuel, m_aligned.memory};
}

void Tracer::expect_cut(uint64_t fuel, const std::optional<SourceLine>& line) {
    // As much as a twin is known to take, for the case that it never comes to the line.
    constexpr int64_t most_slowdown = 16;
    const auto [invocation, machine] = m_running.back();
    SteppedModule& module = *m_invocations[invocation].module;
    const bool is_on_line = line && !m_missed_cuts.contains(invocation);
    const auto used = static_cast<int64_t>(fuel);
    m_cut = {machine->fuel() - used,
             machine->fuel() - (is_on_line ? most_slowdown : 1) * used,
             {},
             is_on_line};
    const auto is_wanted = [&](const symbols::SourceFile& file) {
        return !is_on_line || file.identity() == line->file;
    };
    for (Place* place : module.places_in_files(is_wanted)) {
        if (is_on_line && place->source->line != line->line) continue;
        place->hold();
        m_cut->places.insert(place);
    }
}

void Tracer::end_cut() {
    if (!m_cut) return;
    for (Place* place : m_cut->places) place->release();
    m_cut.reset();
}

engine::Trap Tracer::pass_place() {
    const Place* place = place_at(tick());
    m_listener.reached({.kind = Moment::Kind::place, .place = place});
    if (!m_cut || m_running.back().machine->fuel() > m_cut->fuel_left ||
        !m_cut->places.contains(place)) {
        return engine::Trap::none;
    }
    m_cut->is_reached = true;
    return engine::Trap::out_of_fuel;
}

bool Tracer::poll() {
    report({});
    engine::Machine& machine = *m_running.back().machine;
    if (m_cut && machine.fuel() < m_cut->least_fuel_left) machine.set_fuel(-1);
    return true;
}

void Tracer::report(const Moment& moment) {
    m_stepping->passage(++m_stepping->ticks) = {};
    m_listener.reached(moment);
}

const Invocation* Tracer::caller_of(const Invocation& invocation) const {
    if (invocation.calling_context == 0) return nullptr;
    const auto caller =
        std::ranges::find(m_invocations, invocation.calling_context, &Invocation::context);
    return caller == m_invocations.end() ? nullptr : &*caller;
}

const Place* Tracer::place_at(uint64_t tick) const {
    if (m_stepping->ticks - tick >= engine::Stepping::trail_length) return nullptr;
    return static_cast<const Place*>(m_stepping->passage(tick).point);
}

/// A line may have several places, as a `for` has one before its loop and one inside. While a run
/// stays on the line, only a place that it passes a second time begins the line anew.
bool Tracer::begins_line(uint64_t tick) const {
    const Place* place = place_at(tick);
    if (place == nullptr || place->kind != Place::Kind::line) return false;
    if (place->is_entry) return true;
    const engine::Stepping::Passage& now = m_stepping->passage(tick);
    const Place* last = nullptr;
    for (uint64_t back = 1; back <= std::min(tick, longest_look_back); ++back) {
        const engine::Stepping::Passage& then = m_stepping->passage(tick - back);
        const Place* earlier = place_at(tick - back);
        if (earlier == nullptr || then.invocation > now.invocation ||
            (then.invocation == now.invocation && then.depth > now.depth)) {
            continue;
        }
        if (then.invocation != now.invocation || then.depth != now.depth ||
            earlier->function != place->function || earlier->line_id != place->line_id) {
            return last == nullptr;
        }
        if (earlier == place || earlier->is_entry) return earlier == place;
        if (last == nullptr) last = earlier;
    }
    return last == nullptr || last->instruction >= place->instruction;
}

}  // namespace costprof::debug
