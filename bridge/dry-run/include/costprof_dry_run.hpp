#pragma once

// The C boundary of the dry run, as src/boundary.rs defines it. All values are XDR.

#include <cstddef>
#include <cstdint>

namespace costprof::dry {

/// Borrowed for the length of a call.
struct Slice {
    const uint8_t* data = nullptr;
    size_t size = 0;
};

struct Entry {
    /// Empty if there is no such entry. Valid until the next look-up.
    Slice xdr;
    bool has_lifetime = false;
    uint32_t live_until = 0;
};

enum class Finding : uint32_t {
    read_only_key,
    read_write_key,
    authorisation,
    /// The call's own error, as text.
    error,
    /// Why nothing could be found, as text.
    breakdown,
};

struct Usage {
    uint64_t instructions = 0;
    uint32_t disk_read_bytes = 0;
    uint32_t write_bytes = 0;
};

struct Request {
    Slice source_account;
    Slice host_function;
    bool enforces_auth = false;
    const Slice* auth = nullptr;
    size_t auth_count = 0;

    Slice cpu_costs;
    Slice memory_costs;
    uint64_t cpu_limit = 0;
    uint64_t memory_limit = 0;

    uint64_t timestamp = 0;
    uint32_t sequence = 0;
    uint32_t base_reserve = 0;
    uint32_t min_persistent_entry_ttl = 0;
    uint32_t min_temp_entry_ttl = 0;
    uint32_t max_entry_ttl = 0;
    Slice network_id;
    Slice prng_seed;

    void* context = nullptr;
    /// False abandons the run.
    bool (*look_up)(void* context, Slice key, Entry* entry) noexcept = nullptr;
    void (*found)(void* context, Finding finding, Slice value) noexcept = nullptr;
};

extern "C" void costprof_dry_run(const Request* request, Usage* usage) noexcept;

}  // namespace costprof::dry
