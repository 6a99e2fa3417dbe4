#include "soroban/xdr/test_key.hpp"

#include "bridge/formats.hpp"
#include "soroban/xdr/bridge.hpp"
#include "soroban/xdr/strkey.hpp"

namespace costprof::soroban {

TestKey::TestKey(std::string_view name)
    : m_secret(sha256(as_bytes("soroban-cost-profiler test account " + std::string(name)))),
      m_public(formats::ed25519_public_key(m_secret)) {}

std::string TestKey::address() const {
    return account_address(m_public);
}

Bytes TestKey::sign(ByteView message) const {
    return to_bytes(formats::ed25519_sign(m_secret, {message.data(), message.size()}));
}

Bytes TestKey::passkey() const {
    return ask_for_xdr([&] { return formats::p256_public_key(sha256(m_secret)); });
}

Bytes TestKey::sign_with_passkey(const Hash& digest) const {
    return ask_for_xdr([&] { return formats::p256_sign(sha256(m_secret), digest); });
}

}  // namespace costprof::soroban
