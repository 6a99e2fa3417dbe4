#pragma once

// What a chain reports about a run, apart from the cost tree. The profile copies it unchanged.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace costprof::record {

enum class Platform : uint8_t { soroban, icp };

struct Cost {
    uint64_t cpu = 0;
    uint64_t memory = 0;

    Cost& operator+=(const Cost& other) {
        cpu += other.cpu;
        memory += other.memory;
        return *this;
    }
    bool operator==(const Cost&) const = default;
};

/// One resource against the network's limit for a transaction or message.
struct Resource {
    /// Stable: "cpu", "memory", "footprint_entries", "disk_read_entries", "disk_read_bytes",
    /// "write_entries", "write_bytes", "events_bytes", "transaction_bytes", "code_bytes".
    std::string key;
    std::string title;
    uint64_t used = 0;
    uint64_t limit = 0;
    /// The amount that simulation would declare, if it adds a safety margin to this resource.
    std::optional<uint64_t> padded;
};

struct FeePart {
    std::string title;
    uint64_t amount = 0;
    /// Whether the ledger's entries have it in their fees too.
    bool of_entries = false;
    /// Whether it grows with the instructions, and so is spread over them.
    bool of_instructions = false;
};

/// A KB pays `per_kb` for `persistent_ledgers`, or for `temporary_ledgers`.
struct RentRate {
    uint64_t per_kb = 0;
    uint64_t persistent_ledgers = 0;
    uint64_t temporary_ledgers = 0;
    /// The size of the network's state, which sets the rate; 0 if it is not known.
    uint64_t state_bytes = 0;

    bool operator==(const RentRate&) const = default;
};

/// The result of running the call again under higher limits.
struct FoundCost {
    Cost used;
    Cost limits;
    bool finished = false;
    /// The error that this second run ended with, if any.
    std::string error;

    bool operator==(const FoundCost&) const = default;
};

/// A contract's event or log line, in time order.
struct Emitted {
    enum class Kind : uint8_t { event, log };
    Kind kind = Kind::event;
    std::string contract;
    std::string text;
    bool rolled_back = false;
};

/// What the network itself recorded of a replayed transaction.
struct NetworkOutcome {
    std::string hash;
    uint32_t ledger = 0;
    std::string outcome;
    bool reproduced = false;
    std::optional<Cost> metrics;
    /// What its diagnostic events tell of a failure: the calls in progress, then the errors.
    std::vector<std::string> failure;
};

/// What a replica would show for a canister's call.
struct ReplicaView {
    std::vector<std::string> log;
    /// The error response as the caller gets it; empty on a reply.
    std::string reject;
    uint64_t estimated_page_charges = 0;
};

struct Facts {
    Platform platform = Platform::soroban;
    /// "token.transfer".
    std::string call;
    /// The returned value as text, if the call succeeded.
    std::optional<std::string> result;
    /// The limits that this run had, which need not be the network's. 0: none.
    Cost limits;
    /// Whether `limits.cpu` is the profiler's default, not set by the user or the transaction.
    bool default_ceiling = false;
    /// "protocol 29", or the date of the replica's cost schedule.
    std::string schedule;
    /// A digest of the cost parameters: profiles with different ones are not comparable.
    std::string cost_settings;
    std::vector<Resource> resources;
    /// "stroops" or "cycles".
    std::string fee_unit;
    std::vector<FeePart> fee;
    /// If any rent is paid.
    std::optional<RentRate> rent_rate;
    std::vector<Emitted> emitted;
    uint64_t emitted_dropped = 0;
    /// Shown in the summary: for example, that an argument was filled in or a signer replaced.
    std::vector<std::string> notes;
    /// Printed on standard error.
    std::vector<std::string> warnings;
    /// The accounts, trustlines and stand-ins that the figures rest on, a phrase each.
    std::vector<std::string> made_up;
    std::optional<FoundCost> found_cost;
    /// For a call that the default ceiling stopped.
    std::optional<FoundCost> under_network_limit;
    std::optional<NetworkOutcome> network;
    std::optional<ReplicaView> replica;
};

}  // namespace costprof::record
