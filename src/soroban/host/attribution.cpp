#include "soroban/host/attribution.hpp"

#include <algorithm>
#include <utility>

#include "soroban/host/slices.hpp"

namespace costprof::soroban::host {

/// `WasmInsnExec`.
constexpr uint32_t wasm_cost_type = 0;

void CostAttribution::open(const hosts::Meter& meter) {
    m_meter = &meter;
    for (const hosts::Text name : meter.type_names) m_type_names.push_back(view(name));
    m_seen.resize(m_type_names.size());
}

const Reading& CostAttribution::read() {
    const hosts::Totals before = std::exchange(m_totals, m_meter->totals(m_meter->budget));
    m_reading.charges.clear();
    m_reading.peak_memory = m_totals.peak_memory;

    // The common cost types come first, so the search ends early unless a refund hides the sum.
    uint64_t cpu = before.cpu;
    uint64_t memory = before.held_memory;
    const auto all_found = [&] {
        return cpu == m_totals.cpu && memory == m_totals.held_memory && m_refundable.empty();
    };
    for (uint32_t type = 0; type < m_seen.size() && !all_found(); ++type) {
        const hosts::TypeCost now = m_meter->cost_of(m_meter->budget, type);
        record::Cost gained{now.cpu - m_seen[type].cpu, now.memory - m_seen[type].memory};
        m_seen[type] = now;
        cpu += gained.cpu;
        memory += gained.memory;
        if (type == wasm_cost_type) {
            // Anything more is fuel that the host charged twice, as it does when a charge fails.
            const uint64_t counted = std::min(gained.cpu, m_wasm_cpu);
            gained.cpu -= counted;
            m_wasm_cpu -= counted;
        }
        if (gained != record::Cost{}) m_reading.charges.push_back({type, gained});
    }
    m_reading.refund = memory - m_totals.held_memory;

    if (!m_passed && m_totals.cpu > m_limits.cpu) m_passed = Limit::cpu;
    if (!m_passed && m_totals.peak_memory > m_limits.memory) m_passed = Limit::memory;
    return m_reading;
}

template <typename Payer>
void CostAttribution::give_by_type(const Payer& payer, const Reading& reading) {
    // A new peak tells how much of the reading was charged before its refund, if it has one.
    uint64_t to_peak = reading.peak_memory > m_peak ? reading.peak_memory - m_held : 0;
    uint64_t gained = 0;
    for (const Reading::Charge& charge : reading.charges) gained += charge.cost.memory;
    uint64_t to_refund = reading.refund;
    if (to_peak == 0 || to_peak + to_refund == gained) {
        refund(std::exchange(to_refund, 0));
        to_peak = to_peak == 0 ? 0 : gained;
    }

    for (const Reading::Charge& charge : reading.charges) {
        const uint32_t index = account(payer(m_type_names[charge.type]), charge.type);
        m_accounts[index].cpu += charge.cost.cpu;
        const uint64_t early = std::min(charge.cost.memory, to_peak);
        hold(index, static_cast<int64_t>(early));
        to_peak -= early;
        if (early > 0 && to_peak == 0) note_peak();
        hold(index, static_cast<int64_t>(charge.cost.memory - early));
    }
    refund(to_refund);
    m_refundable.clear();
}

void CostAttribution::give(record::NodeId node, const Reading& reading) {
    give_by_type([node](std::string_view) { return node; }, reading);
}

void CostAttribution::give(const std::function<record::NodeId(std::string_view)>& payer,
                           const Reading& reading) {
    give_by_type(payer, reading);
}

uint32_t CostAttribution::account(record::NodeId node, uint32_t type) {
    constexpr size_t usual_types = 8;
    if (node >= m_accounts_of.size()) m_accounts_of.resize(2 * size_t{node} + 1);
    for (const uint32_t index : m_accounts_of[node]) {
        if (m_accounts[index].type == type) return index;
    }
    m_accounts.push_back({.node = node, .type = type});
    m_accounts_of[node].reserve(usual_types);
    return m_accounts_of[node].emplace_back(m_accounts.size() - 1);
}

void CostAttribution::hold(uint32_t account, int64_t bytes) {
    if (bytes == 0) return;
    m_accounts[account].held += bytes;
    m_held += bytes;
    if (!std::exchange(m_accounts[account].changed_since_peak, true)) m_changed.push_back(account);
}

void CostAttribution::refund(uint64_t bytes) {
    for (const HeldMemory& held : m_refundable) {
        const uint64_t part = std::min(bytes, held.bytes);
        hold(account(held.node, held.type), -static_cast<int64_t>(part));
        bytes -= part;
    }
}

void CostAttribution::note_peak() {
    m_peak = m_held;
    for (const uint32_t index : m_changed) {
        m_accounts[index].held_at_peak = m_accounts[index].held;
        m_accounts[index].changed_since_peak = false;
    }
    m_changed.clear();
}

void CostAttribution::close(record::Record& record) const {
    for (const Account& closed : m_accounts) {
        const record::Cost cost{closed.cpu, closed.held_at_peak};
        if (cost == record::Cost{}) continue;
        record::Node& node = record.node(closed.node);
        node.charged += cost;
        node.by_cost_type.reserve(m_accounts_of[closed.node].size());
        node.by_cost_type.emplace_back(m_type_names[closed.type], cost);
    }
}

}  // namespace costprof::soroban::host
