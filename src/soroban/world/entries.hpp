#pragma once

// The ledger entries that setting a scene reads and makes by hand.

#include <optional>
#include <string>

#include "soroban/world/chain.hpp"

namespace costprof::soroban {

Bytes account_key(const std::string& address);
/// From a decoded `LedgerEntryData`.
LedgerEntry make_entry(const Json& data, std::optional<uint32_t> live_until = std::nullopt);
/// Its decoded `LedgerEntryData`, without the union's arm.
Json entry_content(const LedgerEntry& entry);

/// An account that holds a billion XLM.
LedgerEntry funded_account(const std::string& address);
/// The account, or its empty trustline, for a key of an account that `exists` vouches for.
std::optional<LedgerEntry> test_account_entry(
    const Bytes& key, const std::function<bool(const std::string&)>& exists);

/// What a contract runs.
struct Executable {
    bool is_asset = false;
    /// Of a Wasm contract.
    Hash code_hash{};
};

/// Nothing if there is no such contract.
std::optional<Executable> find_executable(const Chain& chain, const std::string& contract);
/// Empty if the code is absent, or is what a test leaves of a native contract.
Bytes find_code(const Chain& chain, const Hash& code_hash);

/// The contract's instance, running that code. Its storage stays, if it has any.
LedgerEntry instance_running(const Chain& chain, const std::string& contract,
                             const Hash& code_hash);

/// The strkeys of the contracts that a ledger has an instance of.
std::vector<std::string> contracts_in(const Ledger& ledger);
/// A contract's data, its instance included.
std::vector<LedgerEntry> entries_of(const Ledger& ledger, const std::string& contract);
/// "USDC" or "XLM" for a built-in asset contract.
std::optional<std::string> asset_symbol(const Chain& chain, const std::string& contract);

}  // namespace costprof::soroban
