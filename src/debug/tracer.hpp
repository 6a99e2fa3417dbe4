#pragma once

// Follows one run of one call from its start. Every place that the run passes, and everything else
// that a debugger can stop at, is a moment with the next tick.

#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "chain/observer.hpp"
#include "debug/failure.hpp"

namespace costprof::debug {

/// A call of a Soroban contract, or a canister's message.
struct Invocation {
    std::string contract;
    std::string function;
    SteppedModule* module = nullptr;
    /// A message shares its context with its callbacks. The first has no calling context, which is
    /// 0.
    uint32_t context = 0;
    uint32_t calling_context = 0;
    /// 0 for a twin, whose fuel is no cost.
    uint64_t cpu_per_fuel = 0;
    chain::ShowValue show;
};

struct Moment {
    enum class Kind : uint8_t { place, write, event, failure, poll };

    Kind kind = Kind::poll;
    const Place* place = nullptr;

    /// For a write or an event.
    std::string_view contract;
    /// "persistent Balance(alice)"; for stable memory, the bytes from `address` on.
    std::string_view key;
    uint64_t address = 0;
    uint64_t size = 0;
    std::string_view text;

    /// For a failure. Explaining it takes time.
    std::function<ExplainedFailure()> explain;
    bool is_caught = false;
    /// False if the frames that caused it have ended, as when an `Err` is returned.
    bool has_frames = true;
    /// Whether a twin stands in for a run that was cut, and so may have run less far.
    bool is_early = false;
};

class Tracer {
public:
    /// Its exceptions end the run.
    class Listener {
    public:
        virtual ~Listener() = default;
        /// For a place, only if the engine was told to pause there.
        virtual void reached(const Moment& moment) = 0;
        /// An invocation has begun or ended.
        virtual void switched() = 0;
    };

    struct Running {
        uint32_t invocation = 0;
        engine::Machine* machine = nullptr;
    };

    /// Is told of a trap before the stack unwinds. `is_at_cut`: the twin stands where `expect_cut`
    /// says.
    using TrapHandler = std::function<void(engine::Trap, bool is_at_cut)>;

    /// `missed_cuts` are the invocations whose twin never came to the line of its cut. It is added
    /// to, and the next run with it leaves those lines out.
    Tracer(Listener& listener, std::set<uint32_t>& missed_cuts)
        : m_listener(listener), m_missed_cuts(missed_cuts) {}
    ~Tracer();
    Tracer(const Tracer&) = delete;
    Tracer& operator=(const Tracer&) = delete;

    // From the target.
    void enter(Invocation invocation, engine::Machine& machine, TrapHandler on_trap);
    void leave();
    /// This is the shipped run's cost at this point.
    void align(record::Cost spent);
    /// The shipped module was stopped on that line, after `fuel` more. A twin needs more fuel for
    /// the same work, so it has not run too far the first time that it is on that line with as much
    /// used. Without the line, it is stopped at any place.
    void expect_cut(uint64_t fuel, const std::optional<SourceLine>& line);
    void report(const Moment& moment);

    // For the listener.
    [[nodiscard]] engine::Stepping& stepping() const { return *m_stepping; }
    [[nodiscard]] uint64_t tick() const { return m_stepping->ticks; }
    /// All that have begun.
    [[nodiscard]] const std::vector<Invocation>& invocations() const { return m_invocations; }
    /// Outermost first.
    [[nodiscard]] const std::vector<Running>& running() const { return m_running; }
    [[nodiscard]] record::Cost cost() const;
    /// The invocation that began that one's calling context, if it has one.
    [[nodiscard]] const Invocation* caller_of(const Invocation& invocation) const;

    /// The place at that tick; null if it was another moment, or is no longer in the trail.
    [[nodiscard]] const Place* place_at(uint64_t tick) const;
    /// Whether the run came to a line at that tick, and did not just go on with one. It reads this
    /// many ticks before that one.
    static constexpr uint64_t longest_look_back = 64;
    [[nodiscard]] bool begins_line(uint64_t tick) const;

private:
    struct Cut {
        int64_t fuel_left = 0;
        int64_t least_fuel_left = 0;
        std::set<Place*, std::less<>> places;
        bool is_on_line = false;
        bool is_reached = false;
    };

    engine::Trap pass_place();
    bool poll();
    void end_cut();

    Listener& m_listener;
    std::set<uint32_t>& m_missed_cuts;
    std::unique_ptr<engine::Stepping> m_stepping = std::make_unique<engine::Stepping>();
    std::vector<Invocation> m_invocations;
    std::vector<Running> m_running;
    record::Cost m_aligned;
    /// For each running invocation: its fuel when the cost was last aligned.
    std::vector<int64_t> m_aligned_fuel;
    std::optional<Cut> m_cut;
};

}  // namespace costprof::debug
