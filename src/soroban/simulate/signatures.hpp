#pragma once

// The signatures that accounts expect, as decoded `ScVal`s.

#include <span>

#include "soroban/spec/spec.hpp"
#include "soroban/xdr/json.hpp"
#include "soroban/xdr/test_key.hpp"

namespace costprof::soroban {

/// What a classic account's signer gives.
Json account_signature(const TestKey& key, const Hash& payload);

/// One key that a custom account has stored.
struct StoredKey {
    TestKey account;
    bool is_passkey = false;

    [[nodiscard]] Bytes bytes() const {
        return is_passkey ? account.passkey() : to_bytes(account.public_key());
    }
};

/// What a browser's `navigator.credentials.get` gives, with the payload as its challenge.
struct WebAuthnAssertion {
    Bytes authenticator_data;
    Bytes client_data;
    Bytes signature;

    WebAuthnAssertion(const TestKey& key, const Hash& payload);
    /// As a struct, which calls the client's data by that name.
    [[nodiscard]] Json as_struct(const std::string& client_data_field) const;
};

/// A value of the type that a custom account's `__check_auth` takes: signatures, public keys and
/// the parts of an assertion, alone or in structs, vectors and maps. Null if it has anything else.
Json custom_signature(const SpecType& type, const Spec& spec, std::span<const StoredKey> keys,
                      const Hash& payload);

Json bytes_value(ByteView bytes);
/// In the host's order.
Json map_value(const std::vector<std::pair<Json, Json>>& entries);

}  // namespace costprof::soroban
