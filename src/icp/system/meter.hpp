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
    /// If false, as for a set-up call, only the totals are kept.
    bool profiles = false;
    bool traces = false;
    /// Replaces the network's limit for each message.
    std::optional<uint64_t> max_instructions;
    std::optional<uint64_t> max_heap;
    StopToken stop;
    std::function<void(uint64_t)> progress;
    chain::Observer* observer = nullptr;
};

/// What one message used.
struct Usage {
    uint64_t instructions = 0;
    uint64_t limit = 0;
    bool exhausted = false;
    PageUse pages;
};

/// Builds the record of one call, across all the messages that it causes.
class Meter {
public:
    explicit Meter(MeterOptions options = {});

    [[nodiscard]] const MeterOptions& options() const { return m_options; }
    [[nodiscard]] engine::Machine& machine() { return m_machine; }
    [[nodiscard]] const record::Record& record_so_far() const { return m_record; }
    [[nodiscard]] bool stopped() const { return m_options.stop.stop_requested(); }
    [[nodiscard]] uint64_t instruction_limit(Context context) const;
    /// The total of the finished messages.
    [[nodiscard]] uint64_t instructions() const { return m_record.totals.cpu; }
    [[nodiscard]] uint64_t former_page_charges() const { return m_former_page_charges; }

    record::ContractId contract(const Canister& canister);
    /// For a callee that is not loaded.
    record::ContractId contract(const Principal& id, const std::string& name);

    /// Counts a system call by the running function, and returns its node.
    record::NodeId enter_host(std::string_view name);
    /// Also takes `cost.cpu` from the machine's fuel. `cost.memory` is growth in bytes.
    void charge(record::NodeId node, record::Cost cost);
    /// The stack as it is now, with a system call's node on top.
    [[nodiscard]] std::vector<record::StackFrame> stack_with(record::NodeId host) const;

    void count_message(Canister& canister, const Message& message, const Usage& usage);
    void count_ingress(Canister& canister, uint64_t bytes);
    void count_call(Canister& caller, record::StackFrame site, uint64_t bytes);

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

    /// Returns the record of a call to the canister named `target`. Call it last. The caller fills
    /// in the reply's value.
    record::Record finish(const std::string& target, std::string call, const Response& response);

private:
    void pay(Canister& payer, uint64_t& total, uint64_t cycles);
    /// `site` is the `call_perform` that led to it, if one did.
    void place_fee(record::StackFrame site, std::string_view name, uint64_t cycles);
    void describe_fees();
    void describe_replica(const std::string& target, const Response& response);

    MeterOptions m_options;
    record::Record m_record;
    engine::Machine m_machine;

    record::Resource m_most_expensive{"cpu", "Instructions in one message"};
    record::Resource m_heap{"memory", "Heap bytes"};
    record::Resource m_stable{"stable_memory", "Stable memory bytes", 0, limits::stable_bytes};
    record::NodeId m_priced_nodes = 1;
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
    /// By canister name.
    std::map<std::string, Log> m_logs;
};

}  // namespace costprof::icp
