#pragma once

// `SorobanAuthorizationEntry`s in XDR.

#include <string>

#include "soroban/xdr/hash.hpp"

namespace costprof::soroban {

/// The strkey that must sign a recorded entry; empty if the transaction's source authorises it.
std::string authorisation_signer(ByteView entry);
/// A network's simulation leaves a `void` where each address is to sign.
bool awaits_signature(ByteView entry);

/// What the signer signs, for a signature that is valid until the ledger `expiry`.
Hash authorisation_payload(ByteView entry, const Hash& network_id, uint32_t expiry);
/// `signature` is an `ScVal`.
Bytes with_signature(ByteView entry, uint32_t expiry, ByteView signature);

}  // namespace costprof::soroban
