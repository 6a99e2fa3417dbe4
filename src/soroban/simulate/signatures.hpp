#pragma once

// The signatures that accounts expect, as decoded `ScVal`s.

#include <span>

#include "soroban/spec/spec.hpp"
#include "soroban/xdr/json.hpp"
#include "soroban/xdr/test_key.hpp"

namespace costprof::soroban {

/// What a classic account's signer gives.
Json account_signature(const TestKey& key, const Hash& payload);

/// A value of the type that a custom account's `__check_auth` takes. 64 bytes are a signature and
/// 32 a public key, alone or in structs, vectors and maps. Null if the type has anything else.
Json custom_signature(const SpecType& type, const Spec& spec, std::span<const TestKey> keys,
                      const Hash& payload);

}  // namespace costprof::soroban
