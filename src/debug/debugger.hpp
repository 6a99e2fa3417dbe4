#pragma once

// Takes a user through a list of calls, forwards and backwards. A run only ever goes forwards, and
// the user is served from inside it. To go back, the run is ended and started again.

#include <compare>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "debug/breakpoints.hpp"
#include "debug/goal.hpp"

namespace costprof::debug {

enum class Motion : uint8_t { resume, step_in, step_over, step_out, step_back, reverse };

struct Stop {
    enum class Reason : uint8_t { entry, step, pause, breakpoint, write, event, failure };

    Reason reason = Reason::step;
    std::vector<int> breakpoints;
    /// What was written or emitted.
    std::string text;
    std::optional<ExplainedFailure> failure;
    bool is_caught = false;
};

/// The user's side. An exception from it ends the debugger's run, and passes on.
class Frontend {
public:
    virtual ~Frontend() = default;

    /// Returns once the user has said how to go on.
    virtual Motion stopped(const Stop& stop, Paused& paused) = 0;
    /// Is called very often during a run, and may change breakpoints. Returns whether to pause.
    virtual bool wants_pause() = 0;
    virtual void print(const std::string& line) = 0;
    /// Is called once for each call, when the user has gone past its end.
    virtual void finished(const chain::ProfiledCall& call) = 0;
};

class Debugger final : Tracer::Listener {
public:
    /// Prepares the first call, and adds the modules of all. Throws `InputError` or `Abandoned`.
    Debugger(std::vector<chain::ProfiledCall> calls, record::Platform platform, Modules& modules,
             Breakpoints& breakpoints, Frontend& frontend, StopToken stop);

    /// Returns when the user has gone past the end of the last call.
    void run(bool stops_on_entry);
    /// Finishes each call with no stop.
    void run_unwatched();

private:
    struct Position {
        size_t call = 0;
        uint64_t tick = 0;

        auto operator<=>(const Position&) const = default;
    };
    struct Found {
        Position position;
        Stop stop;
        /// As `Goal::is_own_line`.
        bool is_own_line = false;
    };
    enum class Phase : uint8_t {
        forward,  ///< to the first breakpoint or goal after `m_mark`
        search,   ///< for the last one before `m_mark`
        seek,     ///< to `m_mark`
    };
    /// Ends the current run, for another from the start.
    struct Rewind {};

    void reached(const Moment& moment) override;
    void switched() override;

    Target& target(size_t call);
    void run_from_start();
    [[nodiscard]] Position here() const { return {m_call, m_tracer->tick()}; }
    void attend();
    void set_alarms();
    /// The stop that the breakpoints make of this moment, if they do.
    std::optional<Stop> check_breakpoints(const Moment& moment, bool is_passing);
    void go_forward(const Moment& moment, std::optional<Stop> hit);
    void search(const std::optional<Stop>& hit);
    void arrive(const Moment& moment, Stop stop);
    void stop_here(const Moment& moment, const Stop& stop);
    void begin_forward(Goal goal, Stop::Reason reason);
    [[noreturn]] void begin_search(Goal goal);
    [[noreturn]] void end_search();

    std::vector<chain::ProfiledCall> m_calls;
    record::Platform m_platform;
    Modules& m_modules;
    Breakpoints& m_breakpoints;
    Frontend& m_frontend;
    StopToken m_stop;
    /// Made when a run first reaches them.
    std::vector<std::unique_ptr<Target>> m_targets;
    std::vector<std::string> m_notes;
    size_t m_finished = 0;

    // The current run.
    size_t m_call = 0;
    std::unique_ptr<Tracer> m_tracer;

    Phase m_phase = Phase::forward;
    Position m_mark;
    Goal m_goal;
    /// What to tell the user at the goal, or at the end of a seek.
    Stop m_arrival;
    /// Of a search: the last two, in order.
    std::vector<Found> m_found;
    /// Whether a step back passes the start of the line that it is on.
    bool m_skips_own_line = false;
    /// The failure whose line is being searched for.
    std::optional<Found> m_failure;
    /// The failures that were shown at an earlier line, and that going on from there passes.
    std::set<Position> m_shown_early;
    bool m_has_polled = false;
    record::Cost m_last_cost;
    size_t m_last_call = 0;
};

}  // namespace costprof::debug
