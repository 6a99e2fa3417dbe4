#pragma once

// The contracts in a ledger: their instances, code and data.

#include <optional>
#include <span>
#include <string>

#include "soroban/ledger/state.hpp"

namespace costprof::soroban {

/// What a contract runs.
struct Executable {
    bool is_asset = false;
    /// Of a Wasm contract.
    Hash code_hash{};
};

/// Nothing if there is no such contract.
std::optional<Executable> find_executable(const LedgerState& state, const std::string& contract);
/// Empty if the code is absent, or is what a test leaves of a native contract.
Bytes find_code(const LedgerState& state, const Hash& code_hash);

/// The contract's instance, running that code. Its storage stays, if it has any.
LedgerEntry instance_running(const LedgerState& state, const std::string& contract,
                             const Hash& code_hash);

/// The code hash, if the entry is an instance that names its Wasm directly.
std::optional<Hash> executable_of(const Bytes& key, const LedgerEntry& entry);
/// This one follows an `external_ref`.
std::optional<Hash> executable_of(const Ledger& ledger, const Bytes& key);
/// For an instance with an `external_ref`, the key of the entry that it refers to; else `key`.
Bytes key_that_names_code(const Ledger& ledger, const Bytes& key);
void set_referenced_code(LedgerEntry& referenced, const Hash& code_hash);
void set_executable(LedgerEntry& instance, const Hash& code_hash);
/// Whether an instance among `keys` runs the code of that key.
bool is_code_in_use(const Ledger& ledger, std::span<const Bytes> keys, const Bytes& code);

/// The strkeys of the contracts that a ledger has an instance of.
std::vector<std::string> contracts_in(const Ledger& ledger);
/// A contract's data, its instance included.
std::vector<LedgerEntry> entries_of(const LedgerState& state, const std::string& contract);
/// "USDC" or "XLM", if the ledger has a built-in asset contract at that address.
std::optional<std::string> asset_symbol(const Ledger& ledger, const std::string& contract);

}  // namespace costprof::soroban
