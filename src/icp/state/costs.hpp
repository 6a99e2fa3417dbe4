#pragma once

// The replica's prices and limits on a 13-node application subnet. System call prices are in the
// tables in `icp/system/`.

#include <cstdint>
#include <optional>
#include <string_view>

#include "engine/schedule.hpp"

namespace costprof::icp {

constexpr uint64_t subnet_nodes = 13;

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
constexpr uint64_t default_wasm_memory_limit = uint64_t{3} << 30;
constexpr uint64_t stable_bytes = uint64_t{500} << 30;
constexpr uint64_t update_stable_access = uint64_t{2} << 30;
constexpr uint64_t query_stable_access = uint64_t{1} << 30;
constexpr uint64_t install_stable_access = uint64_t{8} << 30;

constexpr uint64_t payload_bytes = 2 << 20;
constexpr uint64_t query_request_bytes = 5 << 20;
constexpr uint64_t query_reply_bytes = 3 << 20;
constexpr uint64_t same_subnet_request_bytes = 10 << 20;
constexpr uint64_t method_name_bytes = 20'000;
constexpr uint64_t calls_awaited_from_one_canister = 500;
constexpr uint64_t query_call_depth = 6;
/// What each call of a composite query takes from the limit that they share.
constexpr uint64_t query_call_overhead = 50'000'000;

constexpr uint64_t controllers = 10;
constexpr uint64_t variables = 20;
constexpr uint64_t variable_bytes = 128;
constexpr uint64_t chunk_bytes = 1 << 20;
constexpr uint64_t chunks = 100;
constexpr uint64_t http_bytes = 2'000'000;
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
constexpr uint64_t transmission(uint64_t bytes) {
    return call + call_byte * bytes;
}
constexpr uint64_t creation = 500'000'000'000;
/// For each Wasm instruction of a module that the subnet has not seen.
constexpr uint64_t compiled_instruction = 6'000;

constexpr Cycles http_request(Cycles request_bytes, Cycles max_response_bytes) {
    return (3'000'000 + 60'000 * subnet_nodes + 400 * request_bytes + 800 * max_response_bytes) *
           subnet_nodes;
}

/// Nothing for an unknown key.
constexpr std::optional<uint64_t> signature(std::string_view key) {
    if (key == "key_1") return 26'153'846'153;
    if (key == "test_key_1" || key == "dfx_test_key") return 10'000'000'000;
    return std::nullopt;
}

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
    /// The stable pages of which each block was read only once. A replica may charge nothing for
    /// those.
    uint64_t only_first_read = 0;
    uint64_t written_stable_blocks = 0;
};

}  // namespace costprof::icp
