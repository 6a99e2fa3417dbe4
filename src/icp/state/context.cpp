#include "icp/state/context.hpp"

#include <array>

#include "icp/state/costs.hpp"

namespace costprof::icp {

std::string_view context_name(Context context) {
    constexpr auto names = std::to_array<std::string_view>(
        {"start", "init", "pre upgrade", "update", "replicated query", "non replicated query",
         "composite query", "reply callback", "reject callback", "cleanup",
         "composite reply callback", "composite reject callback", "composite cleanup",
         "inspect message", "global timer", "heartbeat", "on low Wasm memory"});
    return names[static_cast<size_t>(context)];
}

uint64_t network_instruction_limit(Context context) {
    if (contexts::installing.has(context)) return limits::install_instructions;
    if (context == Context::inspect) return limits::inspect_instructions;
    const bool is_query =
        contexts::unreplicated.has(context) || contexts::discarding_changes.has(context);
    return is_query ? limits::query_instructions : limits::update_instructions;
}

uint64_t stable_access_limit(Context context) {
    if (contexts::installing.has(context)) return limits::install_stable_access;
    const bool is_query =
        contexts::unreplicated.has(context) || contexts::discarding_changes.has(context);
    return is_query ? limits::query_stable_access : limits::update_stable_access;
}

}  // namespace costprof::icp
