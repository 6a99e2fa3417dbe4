#pragma once

// `SorobanAuthorizationEntry`s in XDR.

#include <string>
#include <vector>

#include "soroban/xdr/hash.hpp"
#include "soroban/xdr/value.hpp"

namespace costprof::soroban {

/// One node of an entry's tree. Creating a contract has only a depth.
struct AuthorisedCall {
    uint32_t depth = 0;
    std::string contract;
    std::string function;
    std::vector<Value> arguments;
};

/// Parents first, which is the order of the contexts that `__check_auth` gets.
std::vector<AuthorisedCall> authorised_calls(ByteView entry);

/// The strkey that must sign an entry; empty if the transaction's source authorises it.
std::string authorisation_signer(ByteView entry);
/// A network's simulation leaves a `void` where each address is to sign.
bool awaits_signature(ByteView entry);

/// What the signer signs, for a signature that is valid until the ledger `expiry`.
Hash authorisation_payload(ByteView entry, const Hash& network_id, uint32_t expiry);
/// `signature` is an `ScVal`.
Bytes with_signature(ByteView entry, uint32_t expiry, ByteView signature);

}  // namespace costprof::soroban
