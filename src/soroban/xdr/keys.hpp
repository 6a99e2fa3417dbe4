#pragma once

// `LedgerKey`s in XDR. Contracts and accounts are given as strkeys.

#include <string>

#include "soroban/xdr/hash.hpp"
#include "soroban/xdr/value.hpp"

namespace costprof::soroban {

enum class KeyKind : uint8_t { classic, persistent_data, temporary_data, code };

struct KeyParts {
    KeyKind kind = KeyKind::classic;
    /// Of an account, a trustline or contract data; else empty.
    std::string owner;
    /// Of a trustline: "USDC", "native", "pool_share"; else empty.
    std::string asset;
    /// Of contract data.
    Value data_key;
    /// Of code.
    Hash code_hash{};
};

KeyParts read_key(ByteView key);
KeyKind key_kind(ByteView key);
/// Whether it is the key that marks a signature as spent.
bool is_nonce(ByteView key);
bool is_instance_key(ByteView key);

Bytes code_key(const Hash& code_hash);
Bytes instance_key(const std::string& contract);
Bytes account_key(const std::string& account);
/// `key` is an `ScVal`.
Bytes data_key(const std::string& contract, ByteView key, bool is_persistent);
/// What the keys of all of a contract's data start with.
Bytes data_key_prefix(const std::string& contract);

}  // namespace costprof::soroban
