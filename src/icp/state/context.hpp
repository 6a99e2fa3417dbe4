#pragma once

// A message's execution context decides which system calls it may make, its limits, and whether
// its changes are kept.

#include <cstdint>
#include <string_view>

namespace costprof::icp {

enum class Context : uint8_t {
    start,
    init,  ///< `canister_post_upgrade` too
    pre_upgrade,
    update,
    replicated_query,
    query,
    composite_query,
    reply,
    reject,
    cleanup,
    composite_reply,
    composite_reject,
    composite_cleanup,
    inspect,
    timer,
    heartbeat,
    low_memory,
};

/// As the replica's errors spell it: "reply callback".
std::string_view context_name(Context context);

class Contexts {
public:
    template <typename... Each>
    constexpr explicit Contexts(Each... each)
        : m_bits(((1U << static_cast<unsigned>(each)) | ... | 0U)) {}

    [[nodiscard]] constexpr bool has(Context context) const {
        return (m_bits & Contexts(context).m_bits) != 0;
    }
    constexpr Contexts operator|(Contexts other) const { return of_bits(m_bits | other.m_bits); }
    constexpr Contexts operator~() const { return of_bits(~m_bits); }

private:
    static constexpr Contexts of_bits(uint32_t bits) {
        Contexts contexts;
        contexts.m_bits = bits;
        return contexts;
    }

    uint32_t m_bits;
};

namespace contexts {
using enum Context;
constexpr Contexts all = ~Contexts();
constexpr Contexts after_start = ~Contexts(start);
constexpr Contexts installing(start, init, pre_upgrade);
constexpr Contexts tasks(timer, heartbeat, low_memory);
constexpr Contexts composite(composite_query, composite_reply, composite_reject, composite_cleanup);
/// These run on one node and cost no cycles.
constexpr Contexts unreplicated = composite | Contexts(query, inspect);
/// These discard their changes when the message ends.
constexpr Contexts discarding_changes(replicated_query, query, inspect);
/// `wasm_memory_limit` binds only these.
constexpr Contexts heap_limited(start, init, update);
constexpr Contexts callbacks(reply, reject, composite_reply, composite_reject);
constexpr Contexts methods(update, replicated_query, query, composite_query);
}  // namespace contexts

uint64_t network_instruction_limit(Context context);
uint64_t stable_access_limit(Context context);

}  // namespace costprof::icp
