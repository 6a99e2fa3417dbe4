#pragma once

// A contract call that a test made, as the probe saw it.

#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "soroban/ledger/ledger.hpp"
#include "soroban/xdr/host_error.hpp"

namespace costprof::soroban {

/// One contract's function, called by the test or by another contract.
struct CapturedFrame {
    /// The index of a frame that it called, or the `ScVal` that it gave to
    /// `authorize_as_current_contract`.
    using Action = std::variant<size_t, Bytes>;

    Hash contract{};
    std::string function;
    /// `ScVal`s in XDR.
    std::vector<Bytes> arguments;
    /// "pool::contract::Pool"; empty for Wasm and for the asset contract.
    std::string native_type;
    std::vector<Action> actions;
    /// An `ScVal` in XDR, unless there is an error.
    Bytes result;
    std::optional<HostError> error;

    /// Only the host calls `__constructor` and `__check_auth`.
    [[nodiscard]] bool is_called_by_host() const { return function.starts_with("__"); }
};

struct CapturedCall {
    Ledger before;
    /// What the call left under each key that it may have changed; nothing if that is absent.
    std::map<Bytes, std::optional<LedgerEntry>> after;
    /// The test's own call comes first, then the others in the order that they began.
    std::vector<CapturedFrame> frames;
    /// `ContractEvent`s in XDR.
    std::vector<Bytes> events;
    /// An `AccountId` in XDR.
    Bytes source_account;
    Hash prng_seed{};
    /// It drew random numbers from a generator that an earlier call had drawn from.
    bool drew_without_seed = false;
    /// The entries that the test set; nothing if it mocked all authorisation.
    std::optional<std::vector<Bytes>> auth;
    /// Whether the test made it under `as_contract`.
    bool is_from_contract = false;
};

}  // namespace costprof::soroban
