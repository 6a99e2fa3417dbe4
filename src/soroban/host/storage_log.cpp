#include "soroban/host/storage_log.hpp"

#include "soroban/host/slices.hpp"
#include "soroban/spec/show.hpp"

namespace costprof::soroban::host {

size_t StorageLog::add(const hosts::StorageUse& use, record::ContractId contract,
                       record::NodeId node) {
    const auto kind = static_cast<record::StorageAccess::Kind>(use.kind);
    const bool is_xdr = use.key.size > 0;
    const std::string_view value = is_xdr ? as_text(view(use.key)) : view(use.key_text);
    Access access{node, kind, Key{std::string(view(use.area)), std::string(value), is_xdr}};
    if (m_accesses.size() >= max_accesses && !m_positions.contains(access)) {
        std::get<Key>(access) = {std::string(view(use.area)), "(other keys)"};
    }
    const auto [known, is_new] = m_positions.try_emplace(std::move(access), m_accesses.size());
    if (is_new) m_accesses.push_back({.kind = kind, .contract = contract, .node = node});
    ++m_accesses[known->second].times;
    return known->second;
}

std::vector<record::StorageAccess> StorageLog::accesses(const Names& names) const {
    std::vector<record::StorageAccess> accesses = m_accesses;
    std::map<Key, std::string> shown;
    for (const auto& [access, position] : m_positions) {
        const Key& key = std::get<Key>(access);
        const auto [text, is_new] = shown.try_emplace(key, key.area);
        if (is_new && !key.value.empty()) {
            text->second += " " + (key.is_xdr ? show_value(as_bytes(key.value), names) : key.value);
        }
        accesses[position].key = text->second;
    }
    return accesses;
}

}  // namespace costprof::soroban::host
