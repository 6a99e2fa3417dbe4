#include "soroban/simulate/wallet.hpp"

#include <algorithm>

#include "soroban/ledger/contracts.hpp"
#include "soroban/spec/show.hpp"

namespace costprof::soroban {

Wallet::Wallet(std::string own_address, const LedgerState& state, Signers signers)
    : address(std::move(own_address)), m_entries(entries_of(state, address)), m_signers(signers) {
    for (const LedgerEntry& entry : m_entries) {
        const Value key = read_key(entry_key(*entry.xdr)).data_key;
        storage[show_value(key, {}, SIZE_MAX)] = {key, entry_value(*entry.xdr)};
    }
}

bool Wallet::can_ask(const std::string& signer) {
    if (!m_signers.withheld.contains(signer)) return true;
    withheld.insert(signer);
    return false;
}

std::optional<StoredKey> Wallet::key_for(std::string_view public_key) {
    for (const auto& [owner, account] : m_signers.test_keys) {
        const StoredKey key{account, public_key.size() > account.public_key().size()};
        if (public_key.starts_with(as_text(key.bytes())))
            return can_ask(owner) ? std::optional(key) : std::nullopt;
    }
    lacks_a_key = true;
    return std::nullopt;
}

std::vector<StoredKey> Wallet::stored_keys() {
    std::vector<StoredKey> keys;
    for (const auto& [owner, account] : m_signers.test_keys) {
        for (const StoredKey& key : {StoredKey{account, false}, StoredKey{account, true}}) {
            // An address holds an ed25519 key too, so look for that with the length of `Bytes`.
            const std::string stored = std::string("\0\0\0\x20", key.is_passkey ? 0 : 4) +
                                       std::string(as_text(key.bytes()));
            const auto holds_it = [&](const LedgerEntry& entry) {
                return as_text(*entry.xdr).find(stored) != std::string_view::npos;
            };
            if (std::ranges::any_of(m_entries, holds_it) && can_ask(owner)) keys.push_back(key);
        }
    }
    std::ranges::sort(keys, {}, &StoredKey::bytes);
    return keys;
}

}  // namespace costprof::soroban
