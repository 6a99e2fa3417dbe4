#pragma once

#include <algorithm>
#include <cstdint>
#include <deque>
#include <string>
#include <string_view>

namespace costprof::icp {

/// A canister's log at its default size: when it is full, the oldest records are dropped.
class Log {
public:
    void add(std::string_view text) {
        text = text.substr(0, capacity - record_overhead);
        m_used += record_overhead + text.size();
        while (m_used > capacity) {
            m_used -= record_overhead + m_records.front().size();
            m_records.pop_front();
        }
        m_records.emplace_back(text);
    }

    /// The cost of logging `bytes`, in instructions. It depends on the space left.
    [[nodiscard]] uint64_t price(uint64_t bytes) const {
        return 2 * std::min(bytes, capacity) + 50 * std::min(bytes, capacity - m_used);
    }

    [[nodiscard]] const std::deque<std::string>& records() const { return m_records; }

private:
    static constexpr uint64_t capacity = 4'096;
    static constexpr uint64_t record_overhead = 40;

    std::deque<std::string> m_records;
    uint64_t m_used = 0;
};

}  // namespace costprof::icp
