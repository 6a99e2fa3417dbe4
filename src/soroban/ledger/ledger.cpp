#include "soroban/ledger/ledger.hpp"

#include <algorithm>

namespace costprof::soroban {
namespace {

/// The index among the read-write keys, if the transaction asks to restore this slot.
std::optional<uint32_t> restorable_index(const DeclaredResources& resources, size_t slot) {
    const auto found = std::ranges::find_if(resources.archived, [&](uint32_t index) {
        return index + resources.read_only.size() == slot;
    });
    return found == resources.archived.end() ? std::nullopt : std::optional(*found);
}

}  // namespace

bool is_archived(const Bytes& key, const LedgerEntry& entry, uint32_t sequence) {
    return entry.live_until.value_or(UINT32_MAX) < sequence &&
           key_kind(key) != KeyKind::temporary_data;
}

FootprintState footprint_state(const Ledger& ledger, const DeclaredResources& resources) {
    FootprintState state;
    for (const Bytes& key : resources.footprint()) {
        const size_t slot = state.entries.size();
        std::optional<LedgerEntry>& entry = state.entries.emplace_back();
        const auto found = ledger.entries.find(key);
        if (found == ledger.entries.end()) {
            continue;
        }
        if (found->second.live_until.value_or(UINT32_MAX) >= ledger.info.sequence) {
            entry = found->second;
        } else if (key_kind(key) == KeyKind::temporary_data) {
            continue;
        } else if (const auto index = restorable_index(resources, slot)) {
            entry = {found->second.xdr,
                     ledger.info.sequence + ledger.info.min_persistent_entry_ttl - 1};
            state.restored.push_back(*index);
        } else {
            state.archived.push_back(key);
        }
    }
    return state;
}

}  // namespace costprof::soroban
