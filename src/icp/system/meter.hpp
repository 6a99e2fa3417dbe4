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
#include "icp/state/prices.hpp"
#include "support/stop.hpp"

namespace costprof::icp {

struct MeterOptions {
    /// If false, only the totals are kept.
    bool profiles = false;
    /// The two limits below can then only raise the network's.
    bool is_set_up = false;
    bool traces = false;
    /// Replaces the network's limit for each message.
    std::optional<uint64_t> max_instructions;
    /// Replaces each canister's `wasm_memory_limit`.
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
    uint64_t estimated_page_charges = 0;
};

/// In the order in which reports list them.
enum class Fee : uint8_t {
    ingress,
    messages,
    instructions,
    pages,
    calls,
    compilation,
    creation,
    outcalls,
    signatures,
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
    /// `wasm_memory_limit`, if it binds that message.
    [[nodiscard]] std::optional<uint64_t> heap_limit(const Canister& canister,
                                                     Context context) const;
    /// The total of the finished messages.
    [[nodiscard]] uint64_t instructions() const { return m_record.totals.cpu; }

    record::ContractId contract(const Canister& canister);
    /// For a callee that is not loaded.
    record::ContractId contract(const Principal& id, const std::string& name);

    /// Counts a system call by the running function, and returns its node.
    record::NodeId enter_host(std::string_view name);
    /// Also takes `cost.cpu` from the machine's fuel. `cost.memory` is growth in bytes.
    void charge(record::NodeId node, record::Cost cost);
    /// The stack as it is now, with a system call's node on top.
    [[nodiscard]] std::vector<record::StackFrame> stack_with(record::NodeId host) const;

    /// The stack that led to an instruction that has run.
    [[nodiscard]] std::vector<record::StackFrame> stack_at(record::StackFrame site) const;
    /// A named part of a system call's cost.
    record::NodeId part_of(record::NodeId host, std::string_view name);
    /// Instructions that a message pays for after its end.
    void charge_at_end(const Canister& canister, std::string_view name, uint64_t instructions);

    void count_message(Canister& canister, const Message& message, const Usage& usage);
    /// What a composite query has used of the limit that its calls share.
    void count_query_graph(uint64_t used);
    /// `payer` is null where attached cycles pay. `site` is the `call_perform` that led to the fee,
    /// if one did.
    void pay(Canister* payer, Fee kind, uint64_t cycles, record::StackFrame site);

    void print(const Canister& canister, std::string_view text);
    void log(const Canister& canister, const Log& written);
    void trace(record::CallEvent event);
    void add_caught(record::Failure failure);
    [[nodiscard]] const record::Failure* first_caught() const {
        return m_record.caught.empty() ? nullptr : &m_record.caught.front();
    }
    void warn(std::string warning);
    void note(std::string text) { m_record.facts.notes.push_back(std::move(text)); }
    [[nodiscard]] const std::vector<std::string>& warnings() const {
        return m_record.facts.warnings;
    }

    /// Returns the record of a call to the canister named `target`. Call it last. The caller fills
    /// in the reply's value.
    record::Record finish(const std::string& target, std::string call, const Response& response,
                          const Prices& prices);

private:
    void describe_fees();
    void describe_pages(const Prices& prices);
    void describe_replica(const std::string& target, const Response& response);

    MeterOptions m_options;
    record::Record m_record;
    engine::Machine m_machine;

    record::Resource m_most_expensive{"cpu", "Instructions in one message"};
    record::Resource m_heap{"memory", "Heap bytes"};
    record::Resource m_stable{"stable_memory", "Stable memory bytes", 0, limits::stable_bytes};
    record::Resource m_query_graph{"query_graph", "Instructions and overhead of a composite query",
                                   0, limits::query_instructions};
    record::NodeId m_priced_nodes = 1;
    PageUse m_pages;
    uint64_t m_page_charges = 0;
    std::map<Fee, uint64_t> m_fees;
    std::deque<record::Emitted> m_prints;
    /// By canister name.
    std::map<std::string, Log> m_logs;
};

}  // namespace costprof::icp
