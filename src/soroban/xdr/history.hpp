#pragma once

// What a network records: a transaction's result and metadata, and a ledger's header.

#include <string>
#include <vector>

#include "soroban/xdr/hash.hpp"

namespace costprof::soroban {

struct ResultCode {
    /// As XDR-JSON names it: "success", "trapped", "entry_archived", or "tx_bad_seq".
    std::string name;
    /// Whether the code is that of the operation; if not, no contract ran.
    bool reached_operation = false;
    /// On success: the hash of the returned value and the events.
    Hash success_hash{};
};

/// A `LedgerEntryChange` other than a removal.
struct EntryChange {
    enum class Kind : uint8_t { created, updated, state, restored };

    Kind kind = Kind::state;
    /// A `LedgerEntry`. Empty for the change of a lifetime, which the next two describe.
    Bytes entry;
    Hash key_hash{};
    uint32_t live_until = 0;
};

/// Empty for versions from before contracts.
struct Metadata {
    bool is_version_3 = false;
    /// The changes before, by and after the operation.
    std::vector<EntryChange> before;
    std::vector<EntryChange> during;
    std::vector<EntryChange> after;
    /// An `ScVal`; empty if there is none.
    Bytes returned;
    /// `DiagnosticEvent`s.
    std::vector<Bytes> diagnostics;
};

struct LedgerHeader {
    uint32_t protocol = 0;
    uint32_t sequence = 0;
    uint32_t base_reserve = 0;
    Hash transaction_set_hash{};
};

/// Of a `TransactionResult`. Looks through a fee bump.
ResultCode read_result(ByteView xdr);
/// Of a `TransactionMeta`.
Metadata read_metadata(ByteView xdr);
/// Of a `LedgerHeader`, and of a `LedgerHeaderHistoryEntry`.
LedgerHeader read_header(ByteView xdr);
LedgerHeader read_history_header(ByteView xdr);

}  // namespace costprof::soroban
