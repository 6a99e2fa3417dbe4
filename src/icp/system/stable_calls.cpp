// Stable memory, through the 64-bit calls and the deprecated 32-bit ones.

#include <array>

#include "icp/system/system_call.hpp"

namespace costprof::icp::ic0 {
namespace {

constexpr uint64_t max_32_bit_pages = 65'536;
constexpr uint64_t cannot_grow = UINT64_MAX;

uint64_t stable_size(Invocation& call) {
    return call.canister.stable.pages();
}

uint64_t stable_grow(Invocation& call) {
    const uint64_t before = stable_size(call);
    if (!call.canister.stable.grow(call[0])) return cannot_grow;
    call.count_growth(call[0] * engine::page_size);
    return before;
}

/// Checks the bounds and the access limit, then returns the heap range to copy to or from.
std::span<uint8_t> checked_transfer(Invocation& call, uint64_t offset, uint64_t address) {
    const uint64_t size = call[2];
    const StableMemory& stable = call.canister.stable;
    if (size == 0) return {};
    if (!stable.contains(offset, size)) {
        Fault fault = faults::trapped("StableMemoryOutOfBounds", "stable memory out of bounds");
        fault.failure.details.push_back(
            fmt::format("It accessed {} byte{} at {:#x}, and stable memory ends at {:#x}.", size,
                        size == 1 ? "" : "s", offset, stable.pages() * engine::page_size));
        throw std::move(fault);
    }
    if (!call.heap_contains(address, size)) {
        throw faults::of_engine(engine::Trap::memory_out_of_bounds, 0);
    }
    const uint64_t most = stable_access_limit(call.message.context);
    if (stable.accessed_bytes_with(offset, size) > most) throw faults::stable_access_limit(most);
    return call.heap(address, size);
}

uint64_t stable_read(Invocation& call) {
    call.canister.stable.read(call[1], checked_transfer(call, call[1], call[0]));
    return 0;
}

uint64_t stable_write(Invocation& call) {
    const PageUse& use = call.canister.stable.use();
    const uint64_t dirty = use.written_stable_blocks;
    call.canister.stable.write(call[0], checked_transfer(call, call[0], call[1]));
    const uint64_t price =
        (use.written_stable_blocks - dirty) * call.execution.subnet.prices.dirty_block;
    if (price != 0) call.charge(price, "dirty pages");
    if (call.canister.stable.held_bytes() > StableMemory::max_held_bytes) {
        throw faults::out_of_memory(
            fmt::format("The profiler holds at most {} GiB of written stable memory; give the rest "
                        "with {}.",
                        StableMemory::max_held_bytes >> 30, Setting::stable_memory));
    }
    return 0;
}

uint64_t stable_grow32(Invocation& call) {
    return stable_size(call) + call[0] > max_32_bit_pages ? cannot_grow : stable_grow(call);
}

template <auto Body>
uint64_t within_32_bits(Invocation& call) {
    if (stable_size(call) > max_32_bit_pages) {
        throw faults::trapped("StableMemoryTooBigFor32Bit",
                              "32 bit stable memory api used on a memory larger than 4GB");
    }
    return Body(call);
}

}  // namespace

std::span<const SystemCall> stable_calls() {
    using contexts::all;
    constexpr Price transfer{20, 1, 2};
    static constexpr auto calls = std::to_array<SystemCall>({
        {"stable64_size", ":I", all, {0}, stable_size},
        {"stable64_grow", "I:I", all, {100}, stable_grow},
        {"stable64_read", "III:", all, transfer, stable_read},
        {"stable64_write", "III:", all, transfer, stable_write},
        {"stable_size", ":i", all, {0}, within_32_bits<stable_size>},
        {"stable_grow", "i:i", all, {100}, within_32_bits<stable_grow32>},
        {"stable_read", "iii:", all, transfer, within_32_bits<stable_read>},
        {"stable_write", "iii:", all, transfer, within_32_bits<stable_write>},
    });
    return calls;
}

}  // namespace costprof::icp::ic0
