#pragma once

// Which code a contract's instance runs.

#include <optional>
#include <span>

#include "soroban/case.hpp"

namespace costprof::soroban {

/// The code hash, if the ledger has an instance under that key and it runs Wasm.
std::optional<Hash> executable_of(const Ledger& ledger, const Bytes& key);

/// The instance must be in the ledger.
void set_executable(Ledger& ledger, const Bytes& instance, const Hash& code_hash);

/// Whether an instance among `keys` runs the code of that key.
bool is_code_in_use(const Ledger& ledger, std::span<const Bytes> keys, const Bytes& code);

Hash hash_in_code_key(const Bytes& key);

}  // namespace costprof::soroban
