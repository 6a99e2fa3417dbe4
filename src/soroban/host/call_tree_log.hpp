#pragma once

// Who called whom, and who emitted each event. Values are read from the diagnostics afterwards.

#include <optional>
#include <vector>

#include "soroban/host/diagnostics.hpp"
#include "soroban/host/directory.hpp"

namespace costprof::soroban::host {

class CallTreeLog {
public:
    static constexpr size_t max_rows = 500;

    struct Call {
        record::ContractId contract = record::no_contract;
        std::string function;
        size_t argument_count = 0;
        record::NodeId node = record::root_node;
        /// The budget's, as it began.
        uint64_t cpu = 0;
    };

    explicit CallTreeLog(record::Record& record) : m_record(record) {}

    // These two return whether a value must be read from the diagnostics at `mark`.
    bool enter(Call call, size_t mark);
    bool leave(const std::optional<HostError>& error, uint64_t cpu, size_t mark);
    void emit(record::ContractId contract, record::NodeId node);

    void add_texts(const Diagnostics& diagnostics, const Directory& directory);
    /// Of the events that were not rolled back.
    [[nodiscard]] std::vector<record::NodeId> emitters() const;

private:
    struct LoggedCall {
        Call call;
        std::optional<size_t> row;
        size_t first_event = 0;
        size_t call_mark = 0;
        std::optional<size_t> result_mark;
    };
    struct LoggedEvent {
        record::NodeId node = record::root_node;
        std::optional<size_t> row;
        bool is_rolled_back = false;
    };

    std::optional<size_t> add_row(record::CallTreeRow row, record::ContractId contract,
                                  record::NodeId node);
    void add_values(const LoggedCall& logged, const Diagnostics& diagnostics,
                    const Directory& directory);

    record::Record& m_record;
    std::vector<LoggedCall> m_open;
    /// Those that have a row.
    std::vector<LoggedCall> m_ended;
    std::vector<LoggedEvent> m_events;
};

}  // namespace costprof::soroban::host
