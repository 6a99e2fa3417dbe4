#pragma once

// The official hosts, as C++ calls them; `src/abi.rs` is the mirror. All values are XDR.

#include <array>

#include "bridge/shim/shim.hpp"

namespace costprof::hosts {

using shim::Slice;
using Xdr = Slice<uint8_t>;
using Text = Slice<char>;

struct LedgerInfo {
    uint32_t protocol, sequence;
    uint64_t timestamp;
    std::array<uint8_t, 32> network_id;
    uint32_t base_reserve, min_persistent_entry_ttl, min_temp_entry_ttl, max_entry_ttl;
};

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
    int64_t state_size, target_state_size, low_per_kb, high_per_kb, growth_factor;
    int64_t write_entry, write_kb, persistent_denominator, temporary_denominator;
};

struct Request {
    LedgerInfo ledger;
    uint64_t cpu_limit, memory_limit;
    Xdr cpu_costs, memory_costs;
    Xdr host_function, resources, source_account;
    Slice<Xdr> auth;
    /// Read-only keys first.
    Slice<Slot> slots;
    /// Indices into the read-write keys.
    Slice<uint32_t> restored;
    std::array<uint8_t, 32> prng_seed;
    RentRates rent;
};

struct Totals {
    uint64_t cpu;
    /// The total that counts, and what is held now: from protocol 28 memory can be refunded.
    uint64_t peak_memory, held_memory;
};

struct TypeCost {
    uint64_t cpu, memory;
};

/// The run's budget. Reading it is free.
struct Meter {
    const void* budget;
    Totals (*totals)(const void* budget);
    /// All that was ever charged to one cost type.
    TypeCost (*cost_of)(const void* budget, size_t type);
    /// Each name is in static storage.
    Slice<Text> type_names;
};

struct Frame {
    enum class Kind : uint8_t { transaction, wasm, asset };
    Kind kind;
    std::array<uint8_t, 32> contract;
    /// For the transaction: "InvokeContract", "UploadContractWasm".
    Text function;
};

struct StorageUse {
    /// In the order of `record::StorageAccess::Kind`.
    uint8_t kind;
    /// "persistent", "instance", "code of".
    Text area;
    /// An `ScVal` if the key is a host object, else the host's own text for it: "Symbol(admin)".
    Xdr key;
    Text key_text;
};

/// Told of a run as it goes. A callback that returns true puts a mark among the diagnostic events.
struct Observer {
    void* self;
    void (*begin)(void* self, const Meter* meter);
    bool (*push)(void* self, const Frame* frame);
    /// `error` is empty on success.
    bool (*pop)(void* self, Text error);
    /// Each host function, the ones that the host itself calls too.
    void (*enter)(void* self, Text function);
    void (*leave)(void* self, bool failed);
    void (*storage)(void* self, const StorageUse* use);
    /// `try_call` is about to hand its caller an error.
    bool (*caught)(void* self);
    /// The last moment at which the meter can be read.
    void (*end)(void* self);
};

struct Change {
    Xdr key;
    /// The entry of a read-write key; empty if there is none.
    Xdr entry;
    bool read_only;
    /// 0 for an entry without a lifetime.
    uint32_t old_live_until, new_live_until;
};

struct Diagnostic {
    enum class Kind : uint8_t { event, log, error, call, returned, other };
    Xdr xdr;
    Kind kind;
};

struct Reply {
    /// Why the host could not run at all.
    Text refusal;
    Totals totals;
    Text error;
    Xdr result;
    Slice<Xdr> events;
    Slice<Change> changes;
    Slice<Diagnostic> diagnostics;
    /// For each mark, how many diagnostic events precede it. Late ones may be missing.
    Slice<size_t> marks;
    int64_t rent_fee;
};

struct Usage {
    uint32_t instructions, disk_read_entries, write_entries, disk_read_bytes, write_bytes;
    uint32_t events_bytes, transaction_bytes;
};

struct FeeRates {
    int64_t instructions, disk_read_entry, write_entry, disk_read_kb, write_kb;
    int64_t historical_kb, events_kb, transaction_kb;
};

extern "C" {
/// `observer` may be null. The reply is valid during `done` only.
void costprof_hosts_invoke(const Request* request, const Observer* observer, void* self,
                           void (*done)(void* self, const Reply* reply));

/// Without rent; -1 for a protocol that is not linked.
int64_t costprof_hosts_resource_fee(uint32_t protocol, const Usage* usage, const FeeRates* rates);
}

}  // namespace costprof::hosts
