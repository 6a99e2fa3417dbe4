#pragma once

#include <algorithm>
#include <optional>
#include <unordered_map>
#include <utility>

#include "profile/profile.hpp"

namespace costprof::profile {

/// Counts how often each line ran: the most times that any contiguous range of its instructions was
/// entered. So a loop in library code inlined at a line does not count as running the line again.
class LineRuns {
public:
    /// Takes instructions in reverse order. One without its own line only ends the current range.
    void prepend(StackId line, std::optional<uint64_t> executions) {
        if (line != m_line || !executions) close_range();
        m_line = line;
        // A range does not start at an instruction that never ran, or at a function's entry charge.
        if (executions.value_or(0) != 0) m_entered = *executions;
    }

    const std::unordered_map<StackId, uint64_t>& finish() {
        close_range();
        return m_runs;
    }

private:
    void close_range() {
        if (m_entered != 0) m_runs[m_line] = std::max(m_runs[m_line], std::exchange(m_entered, 0));
    }

    std::unordered_map<StackId, uint64_t> m_runs;
    StackId m_line = root_stack;
    uint64_t m_entered = 0;
};

}  // namespace costprof::profile
