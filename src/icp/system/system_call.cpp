#include "icp/system/system_call.hpp"

#include <algorithm>
#include <new>

namespace costprof::icp::ic0 {

Invocation::Invocation(Execution& during, const SystemCall& call,
                       std::span<const uint64_t> arguments)
    : execution(during),
      canister(during.canister),
      message(during.message),
      m_call(call),
      m_arguments(arguments),
      m_node(during.meter.enter_host(call.name)) {}

std::optional<uint64_t> Invocation::run(uint32_t import) {
    std::optional<Fault>& fault = execution.effects.fault;
    try {
        const Price& price = m_call.price;
        const uint64_t bytes = price.per_byte == 0 ? 0 : m_arguments[price.size_argument];
        charge(price.fixed + Cycles{price.per_byte} * bytes);
        if (!m_call.allowed.has(message.context))
            throw faults::wrong_context(name(), message.context);
        return m_call.body(*this);
    } catch (Fault& thrown) {
        fault = std::move(thrown);
    } catch (const InputError&) {
        execution.exception = std::current_exception();
        return std::nullopt;
    } catch (const std::bad_alloc&) {
        fault = faults::out_of_memory("The profiler's own machine has no more memory.");
    }
    fault->failure.stack = stack();
    if (!fault->logged.empty()) {
        // The replica turns the stable memory calls into Wasm functions.
        const auto frame = name().starts_with("stable") ? std::optional(import) : std::nullopt;
        fault->backtrace = replica_backtrace(*canister.code, fault->failure.stack, frame);
    }
    return std::nullopt;
}

Cycles Invocation::cycles_at(size_t argument) const {
    return Cycles{m_arguments[argument]} << 64 | m_arguments[argument + 1];
}

void Invocation::charge(Cycles instructions, std::string_view part) {
    const int64_t fuel = execution.meter.machine().fuel();
    const auto left = static_cast<uint64_t>(std::max<int64_t>(fuel, 0));
    execution.meter.charge(part.empty() ? m_node : execution.meter.part_of(m_node, part),
                           {.cpu = static_cast<uint64_t>(std::min<Cycles>(instructions, left))});
    if (instructions > left) throw faults::instruction_limit(execution.limit);
}

void Invocation::count_growth(uint64_t bytes) {
    execution.meter.charge(m_node, {.memory = bytes});
}

std::vector<record::StackFrame> Invocation::stack() const {
    return execution.meter.stack_with(m_node);
}

void Invocation::refuse(std::string_view detail) const {
    throw faults::violation(fmt::format("ic0.{}{}", name(), detail));
}

void Invocation::check_range(std::string_view what, uint64_t start, uint64_t size,
                             uint64_t whole) const {
    if (start <= whole && size <= whole - start) return;
    refuse(
        fmt::format(" {}: src={} + length={} exceeds the slice size={}", what, start, size, whole));
}

bool Invocation::heap_contains(uint64_t address, uint64_t size) const {
    const size_t whole = canister.heap().size();
    return address <= whole && size <= whole - address;
}

std::span<uint8_t> Invocation::heap(uint64_t address, uint64_t size) const {
    check_range("heap", address, size, canister.heap().size());
    return canister.heap().subspan(address, size);
}

ByteView Invocation::bytes_at(size_t argument) const {
    return heap(m_arguments[argument], m_arguments[argument + 1]);
}

uint64_t Invocation::copy_out(ByteView whole, size_t first) {
    const uint64_t offset = m_arguments[first + 1];
    const std::span<uint8_t> target = heap(m_arguments[first], m_arguments[first + 2]);
    check_range("payload", offset, target.size(), whole.size());
    std::ranges::copy(whole.subspan(offset, target.size()), target.begin());
    return 0;
}

uint64_t Invocation::write_cycles(size_t address_argument, Cycles amount) {
    for (uint8_t& byte : heap(m_arguments[address_argument], sizeof amount)) {
        byte = static_cast<uint8_t>(amount);
        amount >>= 8;
    }
    return 0;
}

}  // namespace costprof::icp::ic0
