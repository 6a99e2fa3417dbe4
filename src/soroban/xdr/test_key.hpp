#pragma once

#include <string>
#include <string_view>

#include "soroban/xdr/hash.hpp"

namespace costprof::soroban {

/// The test account that sends transactions unless another is named. No user types this name.
constexpr const char* default_source_name = "(source)";

/// An ed25519 key that follows from a name, so that `alice` is the same account in every run.
class TestKey {
public:
    explicit TestKey(std::string_view name);

    [[nodiscard]] const Hash& public_key() const { return m_public; }
    [[nodiscard]] std::string address() const;
    [[nodiscard]] Bytes sign(ByteView message) const;

    /// The account's passkey: a secp256r1 public key, uncompressed.
    [[nodiscard]] Bytes passkey() const;
    [[nodiscard]] Bytes sign_with_passkey(const Hash& digest) const;

private:
    Hash m_secret;
    Hash m_public;
};

}  // namespace costprof::soroban
