#pragma once

// The messages and system calls of a canister's call, each with the call's cost at that point.

#include <optional>
#include <string>
#include <vector>

#include "chain/observer.hpp"

namespace costprof::debug {

/// The cost of a call so far, during one of its messages.
class MessageMeter {
public:
    explicit MessageMeter(const chain::Message& message)
        : m_record(message.record),
          m_machine(message.machine),
          m_cpu(message.record.totals.cpu),
          m_fuel(message.machine.fuel()) {}

    [[nodiscard]] record::Cost spent() const {
        return {m_cpu + static_cast<uint64_t>(m_fuel - m_machine.fuel()), m_record.totals.memory};
    }

private:
    const record::Record& m_record;
    const engine::Machine& m_machine;
    uint64_t m_cpu;
    int64_t m_fuel;
};

/// The heap's bytes at an address and a size that are among the arguments. Empty if they are
/// outside it. Read them under `UncountedReads`.
ByteView heap_bytes(const engine::Instance& instance, engine::Cell address, engine::Cell size);

/// A hash of what the call sends out of the canister; 0 if it sends nothing. A twin sends the same,
/// from other addresses.
size_t sent_hash(const chain::HostCall& call, const engine::Instance& instance);

struct LoggedSystemCall {
    /// In static storage.
    std::string_view function;
    size_t sent = 0;
    record::Cost before;
    record::Cost after;
    bool failed = false;
};

struct LoggedMessage {
    std::string contract;
    std::string method;
    record::Cost start;
    record::Cost end;
    std::vector<LoggedSystemCall> calls;
    std::optional<record::Failure> failure;
};

class MessageLog final : public chain::Observer {
public:
    /// Later system calls are not kept.
    static constexpr size_t max_calls = 1'000'000;

    void before_message(const chain::Message& message) override;
    void after_message(const record::Failure* failure) override;
    void before_host_call(const chain::HostCall& call) override;
    void after_host_call(const chain::HostCall& call, const chain::HostResult& result) override;

    [[nodiscard]] bool is_full() const { return m_calls > max_calls; }

    std::vector<LoggedMessage> messages;

private:
    std::optional<MessageMeter> m_meter;
    const engine::Instance* m_instance = nullptr;
    size_t m_calls = 0;
};

}  // namespace costprof::debug
