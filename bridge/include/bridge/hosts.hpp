#pragma once

// Generated from the crate's src/abi.rs by scripts/generate-headers. Do not edit.

#include <cstddef>
#include <cstdint>

#include "bridge/shim.hpp"

namespace costprof::hosts {
using shim::Ending, shim::Slice, shim::Text;
}

namespace costprof {
namespace hosts {

enum class DiagnosticKind : uint8_t {
    event,
    log,
    error,
    call,
    returned,
    other,
};

/// The first three are the transaction's operation, and the others are contracts.
enum class FrameKind : uint8_t {
    call,
    upload,
    create,
    wasm,
    asset,
};

/// The input that the host has begun to decode. `Invoke` follows the last.
enum class Stage : uint8_t {
    footprint,
    entry,
    authorisation,
    arguments,
    invoke,
};

/// The first four are in the order of `record::StorageAccess::Kind`.
enum class UseKind : uint8_t {
    read,
    write,
    remove,
    extend,
    /// The key is an address, whose entries the host may read: for its signature, say.
    address,
    /// There is no key: the running contract authorises the calls in `list`.
    grant,
};

struct LedgerInfo {
    uint32_t protocol;
    uint32_t sequence;
    uint64_t timestamp;
    uint8_t network_id[32];
    uint32_t base_reserve;
    uint32_t min_persistent_entry_ttl;
    uint32_t min_temp_entry_ttl;
    uint32_t max_entry_ttl;
};

using Xdr = Slice<uint8_t>;

/// One key of the footprint.
struct Slot {
    Xdr key;
    /// Empty if there is none.
    Xdr entry;
    uint32_t live_until;
    bool has_lifetime;
    bool restored;
};

struct RentRates {
    int64_t state_size;
    int64_t target_state_size;
    int64_t low_per_kb;
    int64_t high_per_kb;
    int64_t growth_factor;
    int64_t write_entry;
    int64_t write_kb;
    int64_t persistent_denominator;
    int64_t temporary_denominator;
};

struct Request {
    LedgerInfo ledger;
    uint64_t cpu_limit;
    uint64_t memory_limit;
    Xdr cpu_costs;
    Xdr memory_costs;
    Xdr host_function;
    Xdr resources;
    Xdr source_account;
    Slice<Xdr> auth;
    /// Read-only keys first.
    Slice<Slot> slots;
    /// Indices into the read-write keys.
    Slice<uint32_t> restored;
    uint8_t prng_seed[32];
    RentRates rent;
};

struct Totals {
    uint64_t cpu;
    /// The total that counts against the limit.
    uint64_t peak_memory;
    /// From protocol 28 memory can be refunded, so this may be lower.
    uint64_t held_memory;
};

struct TypeCost {
    uint64_t cpu;
    uint64_t memory;
};

/// The run's budget. Reading it is free.
struct Meter {
    const void* budget;
    Totals (*totals)(const void* budget);
    /// All that was ever charged to one cost type.
    TypeCost (*cost_of)(const void* budget, size_t cost_type);
    /// Each name is in static storage.
    Slice<Text> type_names;
};

struct Frame {
    FrameKind kind;
    /// The rest is set for a contract.
    uint8_t contract[32];
    Text function;
    /// For each argument, the host's handle if it is an object, else 0.
    Slice<uint32_t> arguments;
};

struct StorageUse {
    UseKind kind;
    /// "persistent", "instance", "code of".
    Text area;
    /// An `ScVal`, if the key is a host object.
    Xdr key;
    /// Otherwise the key as text: "admin", "5".
    Text key_text;
    /// For an extension, in ledgers: it applies to a lifetime of at most `threshold`.
    uint32_t threshold;
    uint32_t extend_to;
    /// The handle of the vector that a function for authorisation was given, else 0.
    uint32_t list;
};

/// The host's objects. Reading them is free.
struct Objects {
    const void* host;
    /// Takes a `Val`, with the host's own handle. Gives an `ScVal` that is valid until the next
    /// read, and empty if there is no such value.
    Xdr (*read)(const void* host, uint64_t value);
};

/// Follows a run. `push`, `pop` and `caught` return true to put a mark among the diagnostic events.
struct Observer {
    void* context;
    void (*begin)(void* context, const Meter* meter);
    /// `slot` is set for an entry.
    void (*stage)(void* context, Stage stage, size_t slot);
    bool (*push)(void* context, const Frame* frame);
    bool (*pop)(void* context, Ending ending);
    /// For each host function, including those that the host itself calls.
    void (*enter)(void* context, Text function);
    /// Returns whether `result` is wanted, which is called only for an object.
    bool (*leave)(void* context, bool failed);
    void (*result)(void* context, uint32_t handle);
    void (*storage)(void* context, const StorageUse* used);
    /// `try_call` is about to return an error to its caller.
    bool (*caught)(void* context);
    /// Every frame has ended, and the host still holds every object of the run.
    void (*finishing)(void* context, const Objects* objects);
    /// The last moment at which the meter can be read.
    void (*end)(void* context);
};

/// One entry's part of the rent.
struct Rent {
    int64_t fee;
    /// The part of `fee` that is only owed because the entry was extended.
    int64_t for_extension;
    /// The size that it pays for. Code pays for its size in memory too.
    uint32_t bytes;
};

struct Change {
    Xdr key;
    /// The entry of a read-write key; empty if there is none.
    Xdr entry;
    bool read_only;
    /// 0 for an entry without a lifetime.
    uint32_t old_live_until;
    uint32_t new_live_until;
    Rent rent;
};

struct Diagnostic {
    Xdr xdr;
    DiagnosticKind kind;
};

struct Reply {
    /// Why the host could not run at all; empty if it ran.
    Text refusal;
    Totals totals;
    Ending ending;
    Xdr result;
    Slice<Xdr> events;
    Slice<Change> changes;
    Slice<Diagnostic> diagnostics;
    /// For each mark, how many diagnostic events precede it. Late ones may be missing.
    Slice<size_t> marks;
    int64_t rent_fee;
    int64_t rent_per_kb;
};

struct Usage {
    uint32_t instructions;
    uint32_t disk_read_entries;
    uint32_t write_entries;
    uint32_t disk_read_bytes;
    uint32_t write_bytes;
    uint32_t events_bytes;
    uint32_t transaction_bytes;
};

struct FeeRates {
    int64_t instructions;
    int64_t disk_read_entry;
    int64_t write_entry;
    int64_t disk_read_kb;
    int64_t write_kb;
    int64_t historical_kb;
    int64_t events_kb;
    int64_t transaction_kb;
};

extern "C" {

bool costprof_hosts_links(uint32_t protocol) noexcept;

/// `observer` may be null. The reply is valid during `done` only.
void costprof_hosts_invoke(const Request* request, const Observer* observer, void* context,
                           void (*done)(void* context, const Reply* reply)) noexcept;

/// Without rent; -1 for a protocol that is not linked.
int64_t costprof_hosts_resource_fee(uint32_t protocol, const Usage* usage,
                                    const FeeRates* rates) noexcept;

}  // extern "C"

}  // namespace hosts
}  // namespace costprof
