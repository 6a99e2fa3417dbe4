#pragma once

// The record's log of calls. Arguments and results are read from the diagnostics afterwards.

#include <vector>

#include "soroban/host/diagnostics.hpp"

namespace costprof::soroban::host {

class CallLog {
public:
    explicit CallLog(record::Record& record) : m_record(record) {}

    /// Returns whether the event's text must be read from the diagnostics at `mark`.
    bool add(record::CallEvent event, size_t mark, size_t argument_count) {
        const bool wanted = event.kind != record::CallEvent::Kind::failed &&
                            m_record.call_log.size() < record::Record::max_call_events;
        if (wanted) m_pending.push_back({m_record.call_log.size(), mark, argument_count});
        m_record.log_call(std::move(event));
        return wanted;
    }

    void add_texts(const Diagnostics& diagnostics) {
        for (const auto& [position, mark, argument_count] : m_pending) {
            record::CallEvent& event = m_record.call_log[position];
            event.text = event.kind == record::CallEvent::Kind::call
                             ? diagnostics.arguments_before(mark, argument_count)
                             : diagnostics.result_after(mark);
        }
    }

private:
    struct PendingText {
        size_t position;
        size_t mark;
        size_t argument_count;
    };

    record::Record& m_record;
    std::vector<PendingText> m_pending;
};

}  // namespace costprof::soroban::host
