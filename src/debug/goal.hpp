#pragma once

// Which place a step ends at.

#include <optional>
#include <vector>

#include "debug/paused.hpp"

namespace costprof::debug {

class Goal {
public:
    enum class Kind : uint8_t {
        none,
        any_line,
        step_in,
        step_over,
        step_out,
        /// As `step_over`, but never the middle of a line.
        step_back,
        visit,
    };

    explicit Goal(Kind kind = Kind::none) : m_kind(kind) {}
    /// A step from that frame, in that call of the session.
    Goal(Kind kind, size_t call, const Tracer& tracer, const Frame& from);
    /// Any start of that line in that call.
    Goal(size_t call, SourceLine line)
        : m_kind(Kind::visit), m_line(std::move(line)), m_call(call) {}

    [[nodiscard]] Kind kind() const { return m_kind; }
    /// The tick must be in the tracer's trail.
    [[nodiscard]] bool is_met(size_t call, const Tracer& tracer, uint64_t tick) const;
    /// Whether the place at that tick is on the line that the step is from, in the same frame.
    [[nodiscard]] bool is_own_line(size_t call, const Tracer& tracer, uint64_t tick) const;
    /// For `Stepping::depth_limit`, in the invocation that is running.
    [[nodiscard]] uint32_t depth_limit(size_t call, const Tracer& tracer) const;

private:
    /// Whether a step that has left its own invocation ends in this one.
    [[nodiscard]] bool ends_in(size_t call, const Invocation& invocation) const;

    Kind m_kind;
    std::optional<SourceLine> m_line;
    size_t m_call = 0;
    uint32_t m_invocation = 0;
    Depth m_depth;
    uint32_t m_instruction = 0;
    /// Set if the step may cross an `await`, and must end in this function on its other side.
    const symbols::Function* m_awaiting = nullptr;
    /// The frame's own context, then those of its callers.
    std::vector<uint32_t> m_contexts;
};

}  // namespace costprof::debug
