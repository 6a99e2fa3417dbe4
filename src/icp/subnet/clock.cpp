#include "icp/subnet/clock.hpp"

#include <algorithm>

#include "icp/subnet/router.hpp"
#include "support/text.hpp"

namespace costprof::icp {
namespace {

constexpr std::string_view timer_entry = "canister_global_timer";
constexpr std::string_view heartbeat_entry = "canister_heartbeat";

/// Stops a timer that sets itself again with no delay from looping for ever.
constexpr uint64_t max_rounds_at_one_time = 8;
constexpr uint64_t max_rounds_in_advance = 10'000;

void run_in_background(Subnet& subnet, Canister& canister, std::string_view entry,
                       const chain::Session& session) {
    if (!canister.entry_point(entry) || canister.status != Status::running || session.stopped())
        return;
    Meter meter({.stop = session.stop});
    const Response response = run_task(subnet, meter, canister, std::string(entry));
    for (const std::string& warning : meter.warnings()) session.warn(warning);
    const record::Failure* failure = response.failure ? &*response.failure : meter.first_caught();
    if (failure == nullptr || session.stopped()) return;
    session.warn(fmt::format("{0}.{1} met a failure: {2}; to see where, profile {0}.{1}",
                             printable(canister.name), entry, printable(failure->error)));
}

bool has_timer(const Canister& canister) {
    return canister.state.timer != 0 && canister.status == Status::running;
}

/// The earliest deadline of any timer.
uint64_t next_deadline(const Subnet& subnet) {
    uint64_t earliest = UINT64_MAX;
    for (const auto& [id, canister] : subnet.canisters) {
        if (has_timer(canister)) earliest = std::min(earliest, canister.state.timer);
    }
    return earliest;
}

void run_round(Subnet& subnet, const chain::Session& session) {
    for (auto& [id, canister] : subnet.canisters) {
        if (!has_timer(canister) || canister.state.timer > subnet.time) continue;
        canister.state.timer = 0;
        run_in_background(subnet, canister, timer_entry, session);
    }
}

}  // namespace

std::optional<Context> task_context(std::string_view entry) {
    if (entry == timer_entry) return Context::timer;
    if (entry == heartbeat_entry) return Context::heartbeat;
    if (entry == "canister_on_low_wasm_memory") return Context::low_memory;
    return std::nullopt;
}

Response run_task(Subnet& subnet, Meter& meter, Canister& canister, const std::string& entry) {
    const Context context = *task_context(entry);
    if (context == Context::timer) {
        subnet.time = std::max(subnet.time, canister.state.timer);
        canister.state.timer = 0;
    }
    return Router(subnet, meter).task(canister, context, entry);
}

void fire_due_timers(Subnet& subnet, const chain::Session& session) {
    for (uint64_t round = 0; round < max_rounds_at_one_time; ++round) {
        if (next_deadline(subnet) > subnet.time) return;
        run_round(subnet, session);
    }
}

void advance_time(Subnet& subnet, uint64_t seconds, const chain::Session& session) {
    const uint64_t end = time_after(subnet.time, seconds);
    for (uint64_t round = 0; subnet.time < end && next_deadline(subnet) <= end; ++round) {
        if (round == max_rounds_in_advance) {
            session.warn(
                fmt::format("timers fired {} times in one advance; its remaining time was skipped",
                            with_commas(round)));
            break;
        }
        // A round takes about a second.
        const uint64_t next_round =
            subnet.time + std::min(nanoseconds_per_second, end - subnet.time);
        subnet.time = std::max(next_round, next_deadline(subnet));
        run_round(subnet, session);
    }
    subnet.time = end;
    for (auto& [id, canister] : subnet.canisters) {
        run_in_background(subnet, canister, heartbeat_entry, session);
    }
}

uint64_t time_after(uint64_t nanoseconds, uint64_t seconds) {
    if (seconds > (UINT64_MAX - nanoseconds) / nanoseconds_per_second) {
        throw InputError(
            "the time would be past the year 2554, where a canister's clock ends; "
            "times are in seconds");
    }
    return nanoseconds + seconds * nanoseconds_per_second;
}

}  // namespace costprof::icp
