#pragma once

#include <atomic>
#include <chrono>
#include <memory>
#include <optional>

namespace costprof {

/// Asks long-running work to stop early with a partial result. Copies share one state. Unlike
/// `std::stop_source`, it may be set from a signal handler.
class StopToken {
public:
    using Clock = std::chrono::steady_clock;

    /// A token that stops by itself after `delay`.
    static StopToken after(Clock::duration delay) {
        StopToken token;
        token.m_state->deadline = Clock::now() + delay;
        return token;
    }

    /// A token that stops when this one does, and can also be stopped alone.
    [[nodiscard]] StopToken child() const {
        StopToken token;
        token.m_state->parent = m_state;
        return token;
    }

    void request_stop() const noexcept { m_state->stopped = true; }

    [[nodiscard]] bool stop_requested() const noexcept {
        for (const State* state = m_state.get(); state != nullptr; state = state->parent.get()) {
            if (state->stopped || (state->deadline && Clock::now() >= *state->deadline))
                return true;
        }
        return false;
    }

private:
    struct State {
        std::atomic<bool> stopped = false;
        std::optional<Clock::time_point> deadline;
        std::shared_ptr<const State> parent;
    };

    std::shared_ptr<State> m_state = std::make_shared<State>();
};

}  // namespace costprof
