#pragma once

#include <algorithm>
#include <cstdint>

namespace costprof::engine {

/// Handlers get fuel in slices. Their out-of-fuel check then also triggers the poll.
class FuelCounter {
public:
    static constexpr int64_t poll_interval = int64_t{1} << 22;

    [[nodiscard]] int64_t remaining() const { return m_slice + m_reserve; }
    void set_remaining(int64_t fuel) {
        const int64_t window = until_poll();
        m_slice = std::clamp<int64_t>(fuel, 0, window);
        m_reserve = fuel - m_slice;
        m_past_slice = window - m_slice;
    }

    void consume(int64_t amount) {
        const int64_t window = std::max<int64_t>(until_poll() - amount, 0);
        restart(remaining() - amount, window);
    }

    [[nodiscard]] int64_t until_poll() const { return m_slice + m_past_slice; }
    void polled() { restart(remaining(), poll_interval); }

    /// Never negative.
    [[nodiscard]] int64_t slice() const { return m_slice; }
    void set_slice(int64_t left) { m_slice = left; }
    [[nodiscard]] const int64_t& reserve() const { return m_reserve; }

private:
    void restart(int64_t fuel, int64_t window) {
        m_slice = 0;
        m_past_slice = window;
        set_remaining(fuel);
    }

    int64_t m_slice = poll_interval;
    int64_t m_reserve = INT64_MAX - poll_interval;
    int64_t m_past_slice = 0;
};

}  // namespace costprof::engine
