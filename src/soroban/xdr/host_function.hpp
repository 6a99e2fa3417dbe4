#pragma once

// `HostFunction`s in XDR, and the addresses of the contracts that they create.

#include <string>
#include <vector>

#include "soroban/xdr/hash.hpp"

namespace costprof::soroban {

// These three give a `ContractIdPreimage`.
Bytes deployer_preimage(const std::string& deployer, const Hash& salt);
Bytes credit_asset_preimage(const std::string& code, const std::string& issuer);
Bytes native_asset_preimage();

/// The strkey of the contract that a preimage creates on a network.
std::string address_of(ByteView preimage, const Hash& network_id);

// `arguments` are `ScVal`s.
Bytes call_function(const std::string& contract, std::string_view function,
                    const std::vector<Bytes>& arguments);
Bytes upload_function(ByteView module);
Bytes create_contract_function(ByteView preimage, const Hash& code_hash,
                               const std::vector<Bytes>& arguments);
Bytes create_asset_function(ByteView preimage);

}  // namespace costprof::soroban
