#pragma once

// The classic entries of test accounts.

#include <functional>
#include <optional>
#include <string>

#include "soroban/ledger/ledger.hpp"

namespace costprof::soroban {

/// An account that holds a billion XLM.
LedgerEntry funded_account(const std::string& address);

/// For a key of an account that `exists` accepts: the account, or its empty trustline.
std::optional<LedgerEntry> test_account_entry(
    const Bytes& key, const std::function<bool(const std::string&)>& exists);

}  // namespace costprof::soroban
