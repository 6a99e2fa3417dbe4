#include "record/record.hpp"

#include <algorithm>

namespace costprof::record {
namespace {

template <typename Item, typename Same>
uint32_t find_or_add(std::vector<Item>& items, Item item, Same same) {
    const auto found = std::find_if(items.begin(), items.end(),
                                    [&](const Item& known) { return same(known, item); });
    const auto index = static_cast<uint32_t>(found - items.begin());
    if (found == items.end()) items.push_back(std::move(item));
    return index;
}

}  // namespace

Record::Record() : m_nodes(1), m_counts(1) {}

CodeId Record::add_code(Code code) {
    return find_or_add(codes, std::move(code),
                       [](const Code& a, const Code& b) { return a.hash == b.hash; });
}

ContractId Record::add_contract(Contract contract) {
    return find_or_add(contracts, std::move(contract), [](const Contract& a, const Contract& b) {
        return a.address == b.address && a.code == b.code;
    });
}

NodeId Record::native_child(NodeId parent, NodeKind kind, std::string_view name,
                            ContractId contract, CodeOffset call_site) {
    const auto known = m_native_nodes.find(std::tuple(parent, call_site, contract, kind, name));
    if (known != m_native_nodes.end()) return known->second;

    const auto id = static_cast<NodeId>(m_nodes.size());
    m_nodes.push_back({.parent = parent,
                       .kind = kind,
                       .contract = contract,
                       .name = std::string(name),
                       .call_site = call_site});
    m_counts.emplace_back();
    m_native_nodes.emplace(NativeKey(parent, call_site, contract, kind, name), id);
    return id;
}

void Record::add_fee(NodeId whole, std::string_view name, uint64_t amount) {
    if (amount == 0) return;
    const NodeId id = part(whole, name);
    m_nodes[id].fee += amount;
}

NodeId Record::site(Position shipped, Position twin) {
    const auto id = static_cast<NodeId>(m_nodes.size());
    const auto [known, is_new] = m_sites.try_emplace({shipped, twin}, id);
    if (is_new) {
        m_nodes.push_back({.parent = shipped.node,
                           .kind = NodeKind::site,
                           .call_site = shipped.offset,
                           .twin = twin});
        m_counts.emplace_back();
    }
    return known->second;
}

NodeId Record::add_function(NodeId parent, ContractId contract, uint32_t function,
                            CodeOffset call_site, std::shared_ptr<const Counts> counts) {
    m_nodes.push_back({.parent = parent,
                       .kind = NodeKind::function,
                       .contract = contract,
                       .function = function,
                       .call_site = call_site});
    m_counts.push_back(std::move(counts));
    return static_cast<NodeId>(m_nodes.size() - 1);
}

std::vector<InstructionCost> Record::instruction_costs(NodeId id) const {
    return m_counts[id] ? m_counts[id]->instruction_costs() : std::vector<InstructionCost>{};
}

std::vector<LoopCount> Record::loops(NodeId id) const {
    return m_counts[id] ? m_counts[id]->loops() : std::vector<LoopCount>{};
}

void Record::log_call(CallEvent event) {
    if (call_log.size() < max_call_events) {
        call_log.push_back(std::move(event));
    } else {
        ++call_events_dropped;
    }
}

std::optional<size_t> Record::add_caught(Failure handled) {
    for (Failure& known : caught) {
        if (known.kind == handled.kind && known.name == handled.name &&
            is_same_place(known, handled)) {
            known.times += handled.times;
            return &known - caught.data();
        }
    }
    if (caught.size() == max_caught_failures) return std::nullopt;
    caught.push_back(std::move(handled));
    return caught.size() - 1;
}

}  // namespace costprof::record
