#pragma once

// Fills in a `chain::History` as a run goes on. Values get their text once it has ended.

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "chain/history.hpp"
#include "soroban/host/auth_log.hpp"
#include "soroban/host/diagnostics.hpp"
#include "soroban/host/handles.hpp"

namespace costprof::soroban::host {

class HistoryLog {
public:
    /// Of the host's objects, in XDR. The oldest and the newest are kept.
    static constexpr size_t max_object_bytes = size_t{16} << 20;

    HistoryLog(chain::History& history, const record::Record& record)
        : m_history(history), m_record(record) {}

    void cross_boundary(record::Cost spent) { m_history.costs.push_back(spent); }
    void begin_invocation(std::shared_ptr<const Handles> handles);
    void enter_frame();
    void leave_frame(bool failed);

    /// A host call of that invocation, for the key and the value of a write.
    struct WasmCall {
        uint32_t invocation = 0;
        std::span<const engine::Cell> arguments;
    };
    /// `call` is null in a built-in contract. Only writes and removals are kept.
    void store(const hosts::StorageUse& use, record::ContractId contract, const WasmCall* call);
    void emit(record::ContractId contract);
    /// The host function that began last has ended. If it failed, it stored or emitted nothing.
    void end_function(bool failed);
    void authorise(const AuthLog::Request& request);
    void raise();
    /// Takes what `Failures::recover` returns.
    void catch_failure(size_t number);

    void read_objects(const hosts::Objects& objects);
    /// `caught` is what `Failures::explain_caught` returns.
    void finish(const ParsedCase& parsed, const Diagnostics& diagnostics, const Names& names,
                const std::vector<std::optional<size_t>>& caught);

private:
    /// What an effect's text is made from.
    struct Source {
        std::string area;
        Bytes key;
        std::string key_text;
        /// Empty in a built-in contract.
        std::vector<engine::Cell> arguments;
        uint32_t invocation = 0;
    };

    chain::Effect& add(chain::Effect::Kind kind, record::ContractId contract);
    void describe_write(chain::Effect& effect, const Source& source, const Names& names) const;

    chain::History& m_history;
    const record::Record& m_record;
    /// By effect.
    std::vector<Source> m_sources;
    /// For each open frame, its first effect.
    std::vector<size_t> m_frames;
    bool m_last_is_pending = false;
    size_t m_last_failure = 0;
    /// By invocation.
    std::vector<std::shared_ptr<const Handles>> m_handles;
    std::map<uint32_t, Bytes> m_objects;
};

}  // namespace costprof::soroban::host
