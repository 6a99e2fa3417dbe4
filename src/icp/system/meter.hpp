#pragma once

#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <string>

#include "chain/observer.hpp"
#include "engine/machine.hpp"
#include "icp/state/canister.hpp"
#include "icp/state/log.hpp"
#include "icp/state/message.hpp"
#include "support/stop.hpp"

namespace costprof::icp {

struct MeterOptions {
    /// Without it only the totals are kept, as for a call that sets the scene.
    bool profiles = false;
    bool traces = false;
    /// For each message, in place of the network's.
    std::optional<uint64_t> max_instructions;
    std::optional<uint64_t> max_heap;
    StopToken stop;
    std::function<void(uint64_t)> progress;
    chain::Observer* observer = nullptr;
};

/// What one message took.
struct Usage {
    uint64_t instructions = 0;
    uint64_t limit = 0;
    bool exhausted = false;
    PageUse pages;
};

/// Counts one call, through all the messages that it leads to, into one record.
class Meter {
public:
    explicit Meter(MeterOptions options = {});

    [[nodiscard]] const MeterOptions& options() const { return m_options; }
    [[nodiscard]] engine::Machine& machine() { return m_machine; }
    [[nodiscard]] const record::Record& record_so_far() const { return m_record; }
    [[nodiscard]] bool stopped() const { return m_options.stop.stop_requested(); }
    [[nodiscard]] uint64_t instruction_limit(Context context) const;
    /// Over the messages that have ended.
    [[nodiscard]] uint64_t instructions() const { return m_record.totals.cpu; }
    [[nodiscard]] uint64_t former_page_charges() const { return m_former_page_charges; }

    record::ContractId contract(const Canister& canister);
    /// One that has no code here.
    record::ContractId contract(const Principal& id, const std::string& name);

    /// Counts a call of the system by the running function, and returns its node.
    record::NodeId enter_host(std::string_view name);
    /// The instructions also leave the machine's fuel; the memory is growth, in bytes.
    void charge(record::NodeId node, record::Cost cost);
    /// The stack as it is now, with a system call's node on top.
    [[nodiscard]] std::vector<record::StackFrame> stack_with(record::NodeId host) const;

    void count_message(Canister& canister, const Message& message, const Usage& usage);
    void count_ingress(Canister& canister, uint64_t bytes);
    void count_call(Canister& caller, uint64_t bytes);

    void print(const Canister& canister, std::string_view text);
    void log(const Canister& canister, const Log& written);
    void trace(record::CallEvent event);
    void add_caught(record::Failure failure);
    [[nodiscard]] const record::Failure* first_caught() const {
        return m_record.caught.empty() ? nullptr : &m_record.caught.front();
    }
    void warn(std::string warning);
    [[nodiscard]] const std::vector<std::string>& warnings() const {
        return m_record.facts.warnings;
    }

    /// The record of a call that ended in `response`; the meter is then spent. A reply's value is
    /// left for the caller to fill in.
    record::Record finish(const std::string& target, std::string call, const Response& response);

private:
    void pay(Canister& payer, uint64_t& total, uint64_t cycles);
    void describe_fees();
    void describe_replica(const std::string& target, const Response& response);

    MeterOptions m_options;
    record::Record m_record;
    engine::Machine m_machine;

    record::Resource m_most_expensive{"cpu", "Instructions in one message"};
    record::Resource m_heap{"memory", "Heap bytes"};
    record::Resource m_stable{"stable_memory", "Stable memory bytes", 0, limits::stable_bytes};
    PageUse m_pages;
    uint64_t m_former_page_charges = 0;
    struct {
        uint64_t ingress = 0;
        uint64_t messages = 0;
        uint64_t instructions = 0;
        uint64_t pages = 0;
        uint64_t calls = 0;
    } m_cycles;
    std::deque<record::Emitted> m_prints;
    /// By canister's name.
    std::map<std::string, Log> m_logs;
};

}  // namespace costprof::icp
