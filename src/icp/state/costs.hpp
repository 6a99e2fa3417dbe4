#pragma once

// The replica's prices and limits on a 13-node application subnet. System call prices are in the
// tables in `icp/system/`.

#include <cstdint>
#include <string_view>

#include "engine/schedule.hpp"

namespace costprof::icp {

/// When the figures were last read from the replica. Change it with any of them.
constexpr std::string_view schedule_date = "2026-08";

__extension__ using Cycles = unsigned __int128;

engine::Schedule replica_schedule(bool is_wasm64);

namespace limits {
constexpr uint64_t update_instructions = 40'000'000'000;
constexpr uint64_t query_instructions = 5'000'000'000;
constexpr uint64_t install_instructions = 300'000'000'000;
constexpr uint64_t inspect_instructions = 200'000'000;

constexpr uint64_t heap_bytes(bool is_wasm64) {
    return uint64_t{is_wasm64 ? 6U : 4U} << 30;
}
constexpr uint64_t stable_bytes = uint64_t{500} << 30;
constexpr uint64_t update_stable_access = uint64_t{2} << 30;
constexpr uint64_t query_stable_access = uint64_t{1} << 30;
constexpr uint64_t install_stable_access = uint64_t{8} << 30;

constexpr uint64_t payload_bytes = 2 << 20;
constexpr uint64_t query_reply_bytes = 3 << 20;
constexpr uint64_t same_subnet_request_bytes = 10 << 20;
constexpr uint64_t method_name_bytes = 20'000;
constexpr uint64_t calls_awaited_from_one_canister = 500;
constexpr uint64_t query_call_depth = 6;
}  // namespace limits

/// In cycles.
namespace fees {
constexpr uint64_t message = 5'000'000;
constexpr uint64_t instruction(bool is_wasm64) {
    return is_wasm64 ? 2 : 1;
}
constexpr uint64_t ingress = 1'200'000;
constexpr uint64_t ingress_byte = 2'000;
constexpr uint64_t call = 260'000;
constexpr uint64_t call_byte = 1'000;

/// Reserved while a call is open: enough for the largest reply and the longest callback.
constexpr Cycles call_reservation(Cycles request_bytes, bool is_wasm64) {
    return call + call_byte * (request_bytes + limits::payload_bytes) + message +
           Cycles{instruction(is_wasm64)} * limits::update_instructions;
}
}  // namespace fees

/// The replica tracks memory in blocks of this size.
constexpr uint64_t block_size = 4'096;

/// The heap and stable memory pages that one message used.
struct PageUse {
    /// In Wasm pages; written pages also count as accessed.
    uint64_t accessed = 0;
    uint64_t written = 0;
    uint64_t changed_heap_blocks = 0;
    uint64_t written_stable_blocks = 0;
};

/// The rule since July 2026, in instructions. No recorded total confirms it.
uint64_t estimated_page_charges(const PageUse& use);
/// The rule before that, under which the replica's recorded totals were taken.
uint64_t former_page_charges(const PageUse& use, bool is_wasm64);

}  // namespace costprof::icp
