#pragma once

// Where a name puts a contract.

#include <string>

#include "soroban/xdr.hpp"

namespace costprof::soroban {

/// Decoded `ContractIdPreimage`s: of the module with that name, and of an asset.
Json module_preimage(const std::string& name);
Json asset_preimage(const std::string& code, const std::string& issuer);

/// "XLM" and "native".
bool is_native_asset(const std::string& code);

std::string address_of(const Json& preimage, const Hash& network_id);

}  // namespace costprof::soroban
