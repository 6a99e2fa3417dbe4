#include "debug/debugger.hpp"

#include <algorithm>
#include <utility>

#include "support/text.hpp"
#include "twin/found_twins.hpp"

namespace costprof::debug {
namespace {

using Reason = Stop::Reason;

/// The modules that the call is likely to be stepped in, so that breakpoints can be set before it.
void add_modules_of(const record::Record& record, Modules& modules) {
    const twin::FoundTwins twins(record, modules.store);
    for (record::ContractId id = 0; id < record.contracts.size(); ++id) {
        if (twins.symbols.contains(id)) {
            modules.twin(twins.symbols.at(id));
        } else if (record.contracts[id].code != record::no_code) {
            modules.shipped(record.codes[record.contracts[id].code]);
        }
    }
}

Stop stop_for(const Moment& moment, std::vector<int> breakpoints) {
    Stop stop{Reason::breakpoint, std::move(breakpoints)};
    if (moment.kind == Moment::Kind::write) {
        stop.reason = Reason::write;
        stop.text = fmt::format("[{}] {}{}{}", moment.contract, moment.key,
                                moment.text.empty() ? "" : ": ", moment.text);
    } else if (moment.kind == Moment::Kind::event) {
        stop.reason = Reason::event;
        stop.text = fmt::format("[{}] {}", moment.contract, moment.text);
    } else if (moment.kind == Moment::Kind::failure) {
        stop.reason = Reason::failure;
        stop.is_caught = moment.is_caught;
    }
    return stop;
}

Goal::Kind goal_of(Motion motion) {
    switch (motion) {
        case Motion::step_in:
            return Goal::Kind::step_in;
        case Motion::step_over:
            return Goal::Kind::step_over;
        case Motion::step_out:
            return Goal::Kind::step_out;
        case Motion::step_back:
            return Goal::Kind::step_back;
        case Motion::resume:
        case Motion::reverse:
            break;
    }
    return Goal::Kind::none;
}

}  // namespace

Debugger::Debugger(std::vector<chain::ProfiledCall> calls, record::Platform platform,
                   Modules& modules, Breakpoints& breakpoints, Frontend& frontend, StopToken stop)
    : m_calls(std::move(calls)),
      m_platform(platform),
      m_modules(modules),
      m_breakpoints(breakpoints),
      m_frontend(frontend),
      m_stop(std::move(stop)),
      m_targets(m_calls.size()) {
    for (const chain::ProfiledCall& call : m_calls) add_modules_of(call.record, modules);
    target(0);
    // The last call of a canister has not run yet, so its modules are not known either.
    if (platform == record::Platform::icp) target(m_calls.size() - 1);
}

Target& Debugger::target(size_t call) {
    std::unique_ptr<Target>& target = m_targets[call];
    if (target) return *target;
    const auto make = m_platform == record::Platform::icp ? canister_target : contract_target;
    target = make(m_calls[call], m_modules, m_stop);
    for (const std::string& note : target->notes) {
        if (std::ranges::count(m_notes, note) != 0) continue;
        m_frontend.print(spell_settings(m_notes.emplace_back(note), Spelling::flag));
    }
    return *target;
}

void Debugger::run_unwatched() {
    for (size_t call = 0; call < m_calls.size(); ++call)
        m_frontend.finished(target(call).profiled());
}

void Debugger::run(bool stops_on_entry) {
    if (stops_on_entry) {
        m_goal = Goal(Goal::Kind::any_line);
        m_arrival = {Reason::entry};
    }
    for (;;) {
        try {
            return run_from_start();
        } catch (const Rewind&) {
            continue;
        }
    }
}

void Debugger::run_from_start() {
    const bool needs_earlier =
        m_breakpoints.counts_hits() || (m_phase == Phase::search && !m_failure);
    m_breakpoints.restart();
    for (m_call = needs_earlier ? 0 : m_mark.call; m_call < m_calls.size(); ++m_call) {
        m_tracer =
            std::make_unique<Tracer>(static_cast<Listener&>(*this), target(m_call).missed_cuts);
        target(m_call).run(*m_tracer);
        if (m_phase != Phase::forward && m_call == m_mark.call)
            throw std::logic_error("a call ended sooner when it was run again");
        if (m_phase == Phase::forward && m_call == m_finished)
            m_frontend.finished(target(m_finished++).profiled());
    }
}

void Debugger::switched() {
    attend();
    set_alarms();
}

void Debugger::attend() {
    if (m_frontend.wants_pause()) {
        m_failure.reset();
        m_has_polled = false;
        begin_forward(Goal(Goal::Kind::any_line), Reason::pause);
    }
    if (m_breakpoints.has_missed_hits()) {
        if (m_phase == Phase::forward) m_mark = std::max(m_mark, here());
        if (m_phase == Phase::search) m_found.clear();
        throw Rewind();
    }
}

void Debugger::set_alarms() {
    engine::Stepping& stepping = m_tracer->stepping();
    const bool is_before_mark = here() < m_mark;
    stepping.alarm = is_before_mark && m_call == m_mark.call ? m_mark.tick : UINT64_MAX;
    const bool looks = m_phase == Phase::search || (m_phase == Phase::forward && !is_before_mark);
    stepping.depth_limit = looks ? m_goal.depth_limit(m_call, *m_tracer) : 0;
}

void Debugger::reached(const Moment& moment) {
    if (m_phase == Phase::search && here() == m_mark) end_search();
    const bool is_looking = m_phase == Phase::forward
                                ? here() > m_mark
                                : m_phase == Phase::search && m_goal.kind() == Goal::Kind::none;
    std::optional<Stop> hit = check_breakpoints(moment, !is_looking);
    if (m_phase == Phase::search) {
        search(hit);
    } else if (m_phase == Phase::seek && here() == m_mark) {
        arrive(moment, m_arrival);
    } else if (m_phase == Phase::forward && is_looking) {
        go_forward(moment, std::move(hit));
    }
    switched();
}

std::optional<Stop> Debugger::check_breakpoints(const Moment& moment, bool is_passing) {
    std::optional<Paused> paused;
    const Lookup lookup = [&](std::string_view name) {
        if (!paused) paused.emplace(*m_tracer, target(m_call), moment.place, m_last_cost);
        return paused->find(paused->innermost(), name);
    };
    Hits hits = m_breakpoints.hit(moment, *m_tracer, lookup, is_passing);
    if (is_passing) return std::nullopt;
    if (m_phase == Phase::forward) {
        for (const std::string& line : hits.output) m_frontend.print(line);
    }
    if (hits.breakpoints.empty()) return std::nullopt;
    return stop_for(moment, std::move(hits.breakpoints));
}

void Debugger::go_forward(const Moment& moment, std::optional<Stop> hit) {
    if (hit && !m_shown_early.contains(here())) return arrive(moment, std::move(*hit));
    // A library's loop may pass no line at all.
    const bool has_waited = m_arrival.reason == Reason::pause &&
                            moment.kind == Moment::Kind::poll && std::exchange(m_has_polled, true);
    if (has_waited || m_goal.is_met(m_call, *m_tracer, m_tracer->tick())) arrive(moment, m_arrival);
}

void Debugger::search(const std::optional<Stop>& hit) {
    const uint64_t tick = m_tracer->tick();
    if (!hit && !m_goal.is_met(m_call, *m_tracer, tick)) return;
    if (m_found.size() == 2) m_found.erase(m_found.begin());
    m_found.push_back(
        {here(), hit.value_or(Stop{}), !hit && m_goal.is_own_line(m_call, *m_tracer, tick)});
}

void Debugger::arrive(const Moment& moment, Stop stop) {
    if (stop.reason != Reason::failure || stop.failure) return stop_here(moment, stop);
    stop.failure = moment.explain();
    if (moment.is_early) {
        stop.failure->details.emplace_back(
            "The debug twin cannot stop at the very instruction at which the shipped code did, so "
            "this may be an earlier moment, with earlier values.");
    }
    if (moment.has_frames) return stop_here(moment, stop);
    const std::optional<SourceLine> line = stop.failure->line();
    m_failure = {here(), std::move(stop)};
    m_skips_own_line = false;
    begin_search(line ? Goal(m_call, *line) : Goal(Goal::Kind::any_line));
}

void Debugger::stop_here(const Moment& moment, const Stop& stop) {
    if (std::exchange(m_last_call, m_call) != m_call) m_last_cost = {};
    Paused paused(*m_tracer, target(m_call), moment.place,
                  std::exchange(m_last_cost, m_tracer->cost()));
    if (stop.failure && stop.failure->culprit) paused.correct_innermost(*stop.failure->culprit);
    const Motion motion = m_frontend.stopped(stop, paused);
    const Goal::Kind kind = goal_of(motion);
    Goal goal =
        kind == Goal::Kind::none ? Goal() : Goal(kind, m_call, *m_tracer, paused.innermost());
    m_skips_own_line = moment.place == nullptr;
    if (motion == Motion::step_back || motion == Motion::reverse) {
        m_shown_early.clear();
        begin_search(std::move(goal));
    }
    begin_forward(std::move(goal), Reason::step);
}

void Debugger::begin_forward(Goal goal, Reason reason) {
    m_phase = Phase::forward;
    m_mark = here();
    m_goal = std::move(goal);
    m_arrival = {reason};
}

void Debugger::begin_search(Goal goal) {
    m_phase = Phase::search;
    m_mark = here();
    m_goal = std::move(goal);
    m_found.clear();
    // Most steps end within the trail, which saves a run.
    const uint64_t oldest = m_mark.tick - std::min(m_mark.tick, engine::Stepping::trail_length -
                                                                    Tracer::longest_look_back);
    for (uint64_t tick = m_mark.tick - 1; tick > oldest; --tick) {
        if (!m_goal.is_met(m_call, *m_tracer, tick)) continue;
        const bool is_own_line = m_goal.is_own_line(m_call, *m_tracer, tick);
        m_found.insert(m_found.begin(), {{m_call, tick}, {}, is_own_line});
        if (!m_skips_own_line || !is_own_line || m_found.size() == 2) end_search();
    }
    m_found.clear();
    throw Rewind();
}

void Debugger::end_search() {
    if (m_found.size() == 2 && m_skips_own_line && m_found.back().is_own_line) m_found.pop_back();
    if (m_failure)
        std::erase_if(m_found, [&](const Found& it) { return it.position.call != m_call; });
    if (m_found.empty() && m_failure && m_goal.kind() == Goal::Kind::visit)
        begin_search(Goal(Goal::Kind::any_line));
    m_phase = Phase::seek;
    m_goal = Goal();
    if (!m_found.empty()) {
        m_mark = m_found.back().position;
        m_arrival = std::move(m_found.back().stop);
    } else if (!m_failure) {
        m_phase = Phase::forward;
        m_mark = {};
        m_goal = Goal(Goal::Kind::any_line);
        m_arrival = {Reason::entry};
    }
    if (const std::optional<Found> failure = std::exchange(m_failure, std::nullopt)) {
        m_shown_early.insert(failure->position);
        m_arrival = failure->stop;
    }
    throw Rewind();
}

}  // namespace costprof::debug
