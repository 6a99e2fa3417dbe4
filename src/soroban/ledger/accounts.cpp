#include "soroban/ledger/accounts.hpp"

namespace costprof::soroban {

LedgerEntry funded_account(const std::string& address) {
    return make_entry(account_entry(address, 10'000'000'000'000'000));
}

std::optional<LedgerEntry> test_account_entry(
    const Bytes& key, const std::function<bool(const std::string&)>& exists) {
    if (key_kind(key) != KeyKind::classic) return std::nullopt;
    const KeyParts parts = read_key(key);
    if (!exists(parts.owner)) return std::nullopt;
    return parts.asset.empty() ? funded_account(parts.owner) : make_entry(trustline_entry(key));
}

}  // namespace costprof::soroban
