#pragma once

// The frames and values of a run that is paused. All of it is valid until the run goes on.

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "debug/target.hpp"

namespace costprof::debug {

struct Frame {
    /// "[pool] swap".
    std::string name;
    /// The rest is not set for a frame that only names a caller, such as one that awaits a reply.
    const Invocation* invocation = nullptr;
    uint32_t invocation_number = 0;
    const engine::PausedCall* call = nullptr;
    const engine::FrameState* state = nullptr;
    Depth depth;
    uint32_t instruction = 0;
    /// Its `file` is null without a line.
    symbols::SourceFrame source;
};

class Paused {
public:
    /// `place` is null if the run is not at one. `last_cost` is that of the stop before.
    Paused(const Tracer& tracer, Target& target, const Place* place, record::Cost last_cost)
        : m_tracer(tracer), m_target(target), m_place(place), m_last_cost(last_cost) {}

    /// Innermost first, without those of libraries. Never empty.
    const std::vector<Frame>& frames();
    /// The first of them, which is quicker to find.
    Frame innermost();
    /// Gives it a failure's line. Optimised code may fail at an instruction of another line, and a
    /// line that only names an error may have no code to stop at.
    void correct_innermost(const symbols::SourceFrame& culprit);

    std::vector<chain::ShownValue> scopes(const Frame& frame);
    /// A variable, a Wasm local such as `local0`, or a scope's name in lower case.
    std::optional<chain::ShownValue> find(const Frame& frame, std::string_view name);

private:
    void add_frames(const Tracer::Running& running, size_t most, std::vector<Frame>& frames);
    /// Null `name` gives all.
    static std::vector<chain::ShownValue> variables(const Frame& frame,
                                                    const std::string_view* name);
    [[nodiscard]] chain::ShownValue cost_scope() const;

    const engine::UncountedReads m_reads;
    const Tracer& m_tracer;
    Target& m_target;
    const Place* m_place;
    record::Cost m_last_cost;
    std::deque<engine::PausedCall> m_calls;
    std::vector<Frame> m_frames;
};

}  // namespace costprof::debug
