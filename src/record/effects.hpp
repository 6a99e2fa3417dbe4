#pragma once

// What a call did to the ledger, and which contracts it called. All values are text.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "record/ids.hpp"

namespace costprof::record {

/// A side is empty where there was no value.
struct ValueChange {
    /// Within an instance's storage; else empty.
    std::string key;
    std::string before;
    std::string after;

    bool operator==(const ValueChange&) const = default;
};

/// One key of the footprint.
struct Entry {
    enum class Change : uint8_t { read, created, updated, removed, extended, restored };

    /// The contract or account that owns it. For code, a contract that runs it.
    std::string contract;
    /// "persistent Balance(alice)", "instance", "code", "USDC trustline".
    std::string key;
    Change change = Change::read;
    /// 0 where there is no entry.
    uint64_t bytes_before = 0;
    uint64_t bytes = 0;
    /// In ledgers after this one.
    std::optional<uint32_t> ttl_before;
    std::optional<uint32_t> ttl;
    /// For its read, its write and its rent.
    uint64_t fee = 0;
    uint64_t rent = 0;
    /// The size that it pays rent for, if it pays any.
    uint64_t rent_bytes = 0;
    std::vector<ValueChange> values;
};

/// Nodes here have no Wasm, and are the root if there is none.
struct EntryAtNode {
    Entry fact;
    /// What caused most of its fee, else what used it first.
    NodeId node = root_node;
    /// What gave it the lifetime that it paid for.
    NodeId extender = root_node;
};

/// The tree of calls is a list in time order.
struct CallTreeRow {
    enum class Kind : uint8_t { call, event };

    Kind kind = Kind::call;
    uint32_t depth = 0;
    std::string contract;
    std::string function;
    /// A call's arguments, or an event's topics and data.
    std::string arguments;
    /// Or the error.
    std::string result;
    /// For an event: whether it was rolled back.
    bool failed = false;
    /// With the calls that it made.
    uint64_t cpu = 0;
};

struct CallTreeRowAtNode {
    CallTreeRow fact;
    NodeId node = root_node;
};

/// Why the network would refuse a call that ran.
struct Refusal {
    /// Stable; docs/refusals.md lists them.
    std::string kind;
    std::string message;
};

struct RefusalAtNode {
    Refusal fact;
    NodeId node = root_node;
};

/// A tree of them is a list, parents first.
struct AuthorisedCall {
    uint32_t depth = 0;
    /// Empty for the creation of a contract.
    std::string contract;
    std::string function;
    std::string arguments;
    /// Whether the run asked for it.
    bool used = false;
};

struct AuthorisedCallAtNode {
    AuthorisedCall fact;
    NodeId node = root_node;
};

/// `invoker` is a contract that called `authorize_as_current_contract`.
enum class SignerKind : uint8_t { source, account, custom_account, invoker };

template <typename Call>
struct Authorisation {
    std::string signer;
    SignerKind kind = SignerKind::source;
    /// Of checking its signature, with any `__check_auth` and the calls that this makes.
    uint64_t cpu = 0;
    std::vector<Call> calls;
};

}  // namespace costprof::record
