#pragma once

#include <algorithm>
#include <cstdint>

namespace costprof::engine {

/// The fuel, of which the handlers get only a ration: so the one test that they make anyway also
/// brings them back for polling.
class Tank {
public:
    static constexpr int64_t poll_interval = int64_t{1} << 22;

    [[nodiscard]] int64_t level() const { return m_ration + m_reserve; }
    void set_level(int64_t level) {
        const int64_t window = until_poll();
        m_ration = std::clamp<int64_t>(level, 0, window);
        m_reserve = level - m_ration;
        m_past_ration = window - m_ration;
    }

    void burn(int64_t amount) {
        const int64_t window = std::max<int64_t>(until_poll() - amount, 0);
        restart(level() - amount, window);
    }

    [[nodiscard]] int64_t until_poll() const { return m_ration + m_past_ration; }
    void polled() { restart(level(), poll_interval); }

    /// Never negative.
    [[nodiscard]] int64_t ration() const { return m_ration; }
    void ration_left(int64_t left) { m_ration = left; }
    [[nodiscard]] const int64_t& reserve() const { return m_reserve; }

private:
    void restart(int64_t level, int64_t window) {
        m_ration = 0;
        m_past_ration = window;
        set_level(level);
    }

    int64_t m_ration = poll_interval;
    int64_t m_reserve = INT64_MAX - poll_interval;
    int64_t m_past_ration = 0;
};

}  // namespace costprof::engine
