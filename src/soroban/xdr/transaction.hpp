#pragma once

// The parts of a transaction envelope that the host and the fee depend on.

#include <cstdint>
#include <string>
#include <vector>

#include "soroban/xdr/hash.hpp"

namespace costprof::soroban {

/// What simulation adds to a transaction.
struct DeclaredResources {
    /// `LedgerKey`s in XDR.
    std::vector<Bytes> read_only;
    std::vector<Bytes> read_write;
    /// Indices into `read_write` of the archived entries to restore.
    std::vector<uint32_t> archived;
    uint32_t instructions = 0;
    uint32_t disk_read_bytes = 0;
    uint32_t write_bytes = 0;
    int64_t resource_fee = 0;

    /// Read-only keys first.
    [[nodiscard]] std::vector<Bytes> footprint() const;
    /// `SorobanResources` in XDR.
    [[nodiscard]] Bytes xdr() const;
};

enum class OperationKind : uint8_t { call, upload, create };

struct Transaction {
    /// In XDR: the operation's source as an `AccountId`, its `HostFunction`, and its
    /// `SorobanAuthorizationEntry`s.
    Bytes source_account;
    Bytes host_function;
    std::vector<Bytes> auth;
    /// If not, `resources` is empty.
    bool simulated = false;
    DeclaredResources resources;
    OperationKind operation = OperationKind::call;
    /// The strkey and the function of a call; else empty.
    std::string contract;
    std::string function;
    /// The size that fees and limits count, which leaves out a fee bump.
    uint32_t size_bytes = 0;
    /// Of the envelope's own signatures, not those in `auth`.
    uint32_t signature_bytes = 0;
};

/// Throws `InputError` unless it is a `TransactionEnvelope` of any kind.
void check_envelope(ByteView envelope);

/// Looks through a fee bump. Throws `InputError` unless the one operation invokes a host function.
Transaction read_transaction(ByteView envelope);

/// The same envelope with other authorisation and resources. Its signatures stay, for their size:
/// the host does not check them.
Bytes rewrite_transaction(ByteView envelope, const std::vector<Bytes>& auth,
                          const DeclaredResources& resources);

/// An `AccountId` in XDR.
Bytes account_id(const std::string& account);
std::string account_of_id(ByteView id);

/// A transaction of one operation. Its signature has only the right size, which fees depend on.
Bytes make_envelope(ByteView source_account, ByteView host_function, const std::vector<Bytes>& auth,
                    const DeclaredResources& resources);

/// The id that the network knows it by.
Hash transaction_hash(ByteView envelope, const Hash& network_id);

}  // namespace costprof::soroban
