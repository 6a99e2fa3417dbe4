#pragma once

// Gives each unit on the host's budget to one node. The budget is read at every boundary, and what
// it gained since the last reading belongs to the node that was running.

#include <functional>
#include <optional>
#include <vector>

#include "bridge/hosts.hpp"
#include "record/record.hpp"

namespace costprof::soroban::host {

/// What was charged between two readings of the budget, without the fuel that the engine counted.
struct Reading {
    struct Charge {
        uint32_t type = 0;
        record::Cost cost;
    };
    std::vector<Charge> charges;
    uint64_t refund = 0;
    uint64_t peak_memory = 0;
};

/// Linear memory, which from protocol 28 is refunded as the frame that holds it ends.
struct HeldMemory {
    record::NodeId node = record::root_node;
    uint32_t type = 0;
    uint64_t bytes = 0;
};

enum class Limit : uint8_t { cpu, memory };

class CostAttribution {
public:
    explicit CostAttribution(record::Cost limits) : m_limits(limits) {}

    /// `meter` must outlive the last `read`.
    void open(const hosts::Meter& meter);

    /// The engine has billed this much to instructions, and the budget is about to show it.
    void expect_wasm(uint64_t cpu) { m_wasm_cpu += cpu; }
    /// The budget is about to refund these, if its protocol refunds.
    void expect_refund(std::vector<HeldMemory> held_memory) {
        m_refundable = std::move(held_memory);
    }

    /// Valid until the next one. Readings must be given out in the order in which they were taken.
    const Reading& read();
    void give(record::NodeId node, const Reading& reading);
    /// `payer` picks a node by the name of each cost type.
    void give(const std::function<record::NodeId(std::string_view)>& payer, const Reading& reading);

    /// As of the last reading.
    [[nodiscard]] record::Cost totals() const { return {m_totals.cpu, m_totals.peak_memory}; }
    /// With the fuel that the budget is about to show.
    [[nodiscard]] record::Cost spent() const {
        return {m_totals.cpu + m_wasm_cpu, m_totals.peak_memory};
    }
    [[nodiscard]] uint64_t held_memory() const { return m_totals.held_memory; }
    /// The limit that a charge passed first.
    [[nodiscard]] std::optional<Limit> passed() const { return m_passed; }

    /// Each node gets its CPU, and the memory that it held at the peak.
    void close(record::Record& record) const;

private:
    struct Account {
        record::NodeId node = record::root_node;
        uint32_t type = 0;
        uint64_t cpu = 0;
        uint64_t held = 0;
        uint64_t held_at_peak = 0;
        bool changed_since_peak = false;
    };

    template <typename Payer>
    void give_by_type(const Payer& payer, const Reading& reading);
    uint32_t account(record::NodeId node, uint32_t type);
    void hold(uint32_t account, int64_t bytes);
    void refund(uint64_t bytes);
    void note_peak();

    record::Cost m_limits;
    const hosts::Meter* m_meter = nullptr;
    std::vector<std::string_view> m_type_names;
    std::vector<hosts::TypeCost> m_seen;
    hosts::Totals m_totals{};
    std::optional<Limit> m_passed;
    uint64_t m_wasm_cpu = 0;
    Reading m_reading;

    std::vector<Account> m_accounts;
    /// By node: indices into `m_accounts`.
    std::vector<std::vector<uint32_t>> m_accounts_of;
    std::vector<uint32_t> m_changed;
    std::vector<HeldMemory> m_refundable;
    uint64_t m_held = 0;
    uint64_t m_peak = 0;
};

}  // namespace costprof::soroban::host
