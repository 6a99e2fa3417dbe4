#include "soroban/host/fixed_costs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "soroban/xdr/strkey.hpp"

namespace costprof::soroban::host {

record::NodeId transaction_node(record::Record& record) {
    return record.native_child(record::root_node, record::NodeKind::overhead, "transaction");
}

bool is_parsing(std::string_view cost_type) {
    return cost_type.starts_with("ParseWasm") || cost_type == "VmInstantiation";
}

std::string_view instantiation_part(std::string_view cost_type) {
    if (is_parsing(cost_type)) return "parsing";
    if (cost_type == "InstantiateWasmImports") return "imports";
    if (cost_type == "InstantiateWasmExports") return "exports";
    if (cost_type.starts_with("InstantiateWasmData")) return "data";
    return "functions and tables";
}

TransactionParts::TransactionParts(const ParsedCase& parsed, record::Record& record)
    : m_record(record), m_whole(transaction_node(record)) {
    ++record.node(m_whole).calls;
    if (!is_contract_address(parsed.transaction.contract)) return;
    const auto found = std::ranges::find(parsed.keys, instance_key(parsed.transaction.contract));
    if (found != parsed.keys.end()) m_called_instance = found - parsed.keys.begin();
}

void TransactionParts::begin(hosts::Stage stage, size_t slot) {
    constexpr auto by_stage = std::to_array<std::string_view>(
        {parts::footprint, parts::footprint, parts::authorisation, parts::arguments, "invoke"});
    m_part = by_stage.at(static_cast<size_t>(stage));
    m_decoding = stage == hosts::Stage::invoke ? m_called_instance : std::nullopt;
    if (stage == hosts::Stage::entry) m_decoding = slot;
}

void TransactionParts::begin_encoding() {
    m_part = "encode changes";
    m_decoding.reset();
}

record::NodeId TransactionParts::payer(std::string_view cost_type) {
    if (!m_decoding || cost_type != "ValDeser") return m_record.part(m_whole, m_part);
    return m_decoded[*m_decoding] = m_record.part(m_whole, fmt::format("decode {}", *m_decoding));
}

void TransactionParts::name_decoded_entries() {
    for (const auto& [slot, node] : m_decoded) {
        const record::Entry& entry = m_record.entries.at(slot).fact;
        m_record.node(node).name = fmt::format("decode {} of {}", entry.key, entry.contract);
    }
}

}  // namespace costprof::soroban::host
