#pragma once

// Where a name puts a contract.

#include <string>

#include "support/bytes.hpp"

namespace costprof::soroban {

/// `ContractIdPreimage`s: of the module with that name, and of an asset. "XLM" and "native" name
/// the native asset.
Bytes module_preimage(const std::string& name);
Bytes asset_preimage(const std::string& code, const std::string& issuer);

}  // namespace costprof::soroban
