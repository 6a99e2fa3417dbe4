#pragma once

// Generated from the crate's src/abi.rs by scripts/generate-headers. Do not edit.

#include <cstddef>
#include <cstdint>

#include "bridge/shim.hpp"

namespace costprof::simulation {
using shim::Ending, shim::Slice, shim::Text;
}

namespace costprof {
namespace simulation {

enum class Finding : uint8_t {
    read_only_key,
    read_write_key,
    authorisation,
    /// Why the host could not run at all, as text.
    refusal,
};

struct Summary {
    Ending ending;
    uint32_t instructions;
    uint32_t disk_read_bytes;
    uint32_t write_bytes;
};

using Xdr = Slice<uint8_t>;

struct Entry {
    /// Empty if there is no such entry. Valid until the next look-up.
    Xdr xdr;
    bool has_lifetime;
    uint32_t live_until;
};

struct Request {
    Xdr source_account;
    Xdr host_function;
    /// If not, `auth` is ignored and authorisations are recorded.
    bool enforces_auth;
    Slice<Xdr> auth;
    Xdr cpu_costs;
    Xdr memory_costs;
    uint64_t cpu_limit;
    uint64_t memory_limit;
    uint64_t timestamp;
    uint32_t sequence;
    uint32_t base_reserve;
    uint32_t min_persistent_entry_ttl;
    uint32_t min_temp_entry_ttl;
    uint32_t max_entry_ttl;
    Slice<uint8_t> network_id;
    Slice<uint8_t> prng_seed;
    void* context;
    /// Returning false ends the run.
    bool (*look_up)(void* context, Xdr key, Entry* entry);
    void (*found)(void* context, Finding finding, Slice<uint8_t> value);
};

extern "C" {

Summary costprof_simulate(const Request* request) noexcept;

}  // extern "C"

}  // namespace simulation
}  // namespace costprof
