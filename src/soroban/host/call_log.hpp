#pragma once

// The record's log of calls. Arguments and results are read from the diagnostics afterwards.

#include <vector>

#include "soroban/host/diagnostics.hpp"

namespace costprof::soroban::host {

class CallLog {
public:
    explicit CallLog(record::Record& record) : m_record(record) {}

    /// Whether the event's text is to be found at `mark`, which must then be made.
    bool add(record::CallEvent event, size_t mark) {
        const bool wanted = event.kind != record::CallEvent::Kind::failed &&
                            m_record.call_log.size() < record::Record::max_call_events;
        if (wanted) m_untold.push_back({m_record.call_log.size(), mark});
        m_record.log_call(std::move(event));
        return wanted;
    }

    void add_texts(const Diagnostics& diagnostics) {
        for (const auto& [position, mark] : m_untold) {
            record::CallEvent& event = m_record.call_log[position];
            event.text = event.kind == record::CallEvent::Kind::call
                             ? diagnostics.arguments_before(mark)
                             : diagnostics.result_after(mark);
        }
    }

private:
    struct Untold {
        size_t position;
        size_t mark;
    };

    record::Record& m_record;
    std::vector<Untold> m_untold;
};

}  // namespace costprof::soroban::host
