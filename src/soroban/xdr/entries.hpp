#pragma once

// `LedgerEntry`s in XDR.

#include <map>
#include <string>

#include "soroban/xdr/hash.hpp"
#include "soroban/xdr/value.hpp"

namespace costprof::soroban {

/// What a contract instance says that it runs.
struct InstanceExecutable {
    enum class Kind : uint8_t { none, wasm, asset, reference };

    /// `none` if the entry is no instance.
    Kind kind = Kind::none;
    Hash code_hash{};
    /// From protocol 28: the key of another contract's entry, which holds the code hash.
    Bytes reference;
};

Bytes entry_key(ByteView entry);
/// The sequence number of the ledger that last wrote it.
uint32_t entry_last_modified(ByteView entry);
/// The module in a code entry.
Bytes entry_code(ByteView entry);
/// The value in a data entry.
Value entry_value(ByteView entry);
InstanceExecutable entry_executable(ByteView entry);

/// An instance's keys and values, as `ScVal`s in XDR.
std::map<Bytes, Bytes> instance_storage(ByteView entry);
/// Of an account or a trustline; else 0.
int64_t classic_balance(ByteView entry);

/// From a `LedgerEntryData` and a `LedgerEntryExt`, which may be empty.
Bytes entry_from_parts(uint32_t last_modified, ByteView data, ByteView extension);
/// An instance that runs that code. It keeps the storage of `old_entry`, which may be empty.
Bytes instance_entry(const std::string& contract, const Hash& code_hash, ByteView old_entry);
Bytes account_entry(const std::string& account, int64_t balance);
/// Authorised, with no balance and no limit.
Bytes trustline_entry(ByteView key);

Bytes with_executable(ByteView instance, const Hash& code_hash);
Bytes without_instance_keys(ByteView instance, const std::vector<Bytes>& keys);
/// The account with one more signer, whose weight is enough alone. If the list of signers is full,
/// the new one replaces the last.
Bytes with_signer(ByteView account, const Hash& public_key);

}  // namespace costprof::soroban
