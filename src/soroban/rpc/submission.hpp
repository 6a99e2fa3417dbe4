#pragma once

// A transaction as users have it, and what the network recorded of it.

#include <filesystem>
#include <optional>
#include <string>

#include "soroban/rpc/receipt.hpp"
#include "soroban/xdr/json.hpp"

namespace costprof::soroban {

struct Submission {
    /// A `TransactionEnvelope` in XDR.
    Bytes envelope;
    /// If it has been in a ledger.
    std::optional<Receipt> receipt;
};

/// An envelope in base64, binary or XDR-JSON, or a saved reply to `getTransaction`. `-` is
/// standard input.
Submission load_submission(const std::filesystem::path& file);

/// The `result` of `getTransaction`, for a transaction that was found.
Submission read_transaction_reply(const Json& result);

/// A server sends a value as base64 under `NAMEXdr`, or if asked, as XDR-JSON under `NAMEJson`.
/// With no name, it is under `xdr`.
bool has_reply_xdr(const Json& reply, const std::string& name);
Bytes reply_xdr(const Json& reply, const std::string& name, std::string_view type);

}  // namespace costprof::soroban
