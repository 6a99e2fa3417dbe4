#pragma once

// A server has only the latest state. This takes it back to just before a transaction, as far as
// the transaction's own metadata allows, and says what stays in doubt.

#include <string>
#include <vector>

#include "soroban/rpc/receipt.hpp"

namespace costprof::soroban {

/// Changes the entries of the footprint, and returns warnings about those that changed since or
/// have been archived since.
std::vector<std::string> rewind(Ledger& ledger, const DeclaredResources& resources,
                                const Receipt& receipt);

/// Warnings that name the archived entries of the footprint, and the missing ones, except those
/// that the receipt or their kind shows to be new.
std::vector<std::string> absent_entries(const Ledger& ledger, const DeclaredResources& resources,
                                        const std::optional<Receipt>& receipt);

}  // namespace costprof::soroban
