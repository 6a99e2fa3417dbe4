#include "soroban/host/storage_log.hpp"

#include <algorithm>
#include <ranges>

#include "soroban/host/slices.hpp"
#include "soroban/spec/show.hpp"

namespace costprof::soroban::host {

size_t StorageLog::add(const hosts::StorageUse& use, std::string_view function,
                       std::optional<uint64_t> given, const Moment& moment) {
    const auto kind = static_cast<record::StorageAccess::Kind>(use.kind);
    Key key{std::string(view(use.area)), to_bytes(view(use.key))};
    if (key.xdr.empty() && use.key_text.size > 0) {
        key.small = given;
        if (!given) key.text = view(use.key_text);
    }
    // The SDK's `get` asks whether the key exists first, and is still one read.
    const bool is_counted = function == "get_contract_data" && m_checked == key;
    m_checked = function == "has_contract_data" ? std::optional(key) : std::nullopt;

    Access access{moment.node, kind, std::move(key)};
    if (m_uses.size() >= max_accesses && !m_positions.contains(access)) {
        std::get<Key>(access) = {.area = std::string(view(use.area)), .text = "(other keys)"};
    }
    const auto [known, is_new] = m_positions.try_emplace(std::move(access), m_uses.size());
    if (is_new) {
        m_uses.push_back(
            {.access = {.kind = kind, .contract = moment.contract, .node = moment.node},
             .first_time = moment.time});
    }
    KeyUse& kept = m_uses[known->second];
    kept.access.times += is_counted ? 0 : 1;
    kept.last_time = moment.time;
    kept.threshold = std::max(kept.threshold, use.threshold);
    kept.extend_to = std::max(kept.extend_to, use.extend_to);
    kept.is_rolled_back = false;
    return known->second;
}

void StorageLog::roll_back(uint64_t since) {
    for (KeyUse& use : m_uses | std::views::reverse) {
        if (use.first_time < since) break;
        use.is_rolled_back = true;
    }
}

std::vector<KeyUse> StorageLog::uses(const hosts::Objects& objects, const Names& names) const {
    std::vector<KeyUse> uses = m_uses;
    std::map<Key, const KeyUse*> described;
    for (const auto& [access, position] : m_positions) {
        const Key& key = std::get<Key>(access);
        KeyUse& use = uses[position];
        use.area = key.area;
        if (const auto [same, is_new] = described.try_emplace(key, &use); !is_new) {
            use.key = same->second->key;
            use.access.key = same->second->access.key;
            continue;
        }
        use.key = key.small ? to_bytes(view(objects.read(objects.host, *key.small))) : key.xdr;
        const std::string text = use.key.empty() ? key.text : show_value(use.key, names);
        use.access.key = text.empty() ? key.area : key.area + " " + text;
    }
    return uses;
}

}  // namespace costprof::soroban::host
