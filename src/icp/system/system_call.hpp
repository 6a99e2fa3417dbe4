#pragma once

#include <span>
#include <string_view>

#include "icp/system/execution.hpp"

namespace costprof::icp::ic0 {

class Invocation;

/// In instructions, in addition to the `call` instruction.
struct Price {
    uint64_t fixed = 500;
    uint64_t per_byte = 0;
    /// Which argument is the number of bytes.
    size_t size_argument = 0;
};

/// The price of a `*_copy(destination, offset, size)`.
constexpr Price copy_price{500, 1, 2};
/// The price of sending `(source, size)` out of the canister.
constexpr Price send_price{500, 50, 1};

struct SystemCall {
    std::string_view name;
    /// Parameters:result, with i = i32, I = i64 and a = the memory's address type.
    std::string_view signature;
    Contexts allowed;
    Price price;
    /// The result is ignored if the signature has none.
    uint64_t (*body)(Invocation&);
};

/// One invocation of a system call. The body fails by throwing a `Fault`. `run` catches it, because
/// host functions must not throw.
class Invocation {
public:
    Invocation(Execution& during, const SystemCall& call, std::span<const uint64_t> arguments);

    /// Returns `nullopt` on failure, and stores the fault in the execution.
    std::optional<uint64_t> run(uint32_t import);

    uint64_t operator[](size_t argument) const { return m_arguments[argument]; }
    /// Two arguments, the high half first.
    [[nodiscard]] Cycles cycles_at(size_t argument) const;
    [[nodiscard]] std::string_view name() const { return m_call.name; }

    /// With `part`, they get a frame of that name under the call.
    void charge(Cycles instructions, std::string_view part = {});
    void count_growth(uint64_t bytes);
    /// The stack, with this call on top.
    [[nodiscard]] std::vector<record::StackFrame> stack() const;
    /// Throws the contract violation "ic0.NAME" + `detail`.
    [[noreturn]] void refuse(std::string_view detail) const;

    [[nodiscard]] bool heap_contains(uint64_t address, uint64_t size) const;
    [[nodiscard]] std::span<uint8_t> heap(uint64_t address, uint64_t size) const;
    /// The heap bytes whose address is this argument and whose size is the next.
    [[nodiscard]] ByteView bytes_at(size_t argument) const;
    /// Both return 0, so that a body can end with them. `(destination, offset, size)` begin at
    /// the argument `first`.
    uint64_t copy_out(ByteView whole, size_t first);
    uint64_t write_cycles(size_t address_argument, Cycles amount);

    Execution& execution;
    Canister& canister;
    const Message& message;

private:
    void check_range(std::string_view what, uint64_t start, uint64_t size, uint64_t whole) const;

    const SystemCall& m_call;
    std::span<const uint64_t> m_arguments;
    record::NodeId m_node;
};

/// These two implement each pair of `X_size` and `X_copy`.
template <auto Source>
uint64_t size_of(Invocation& call) {
    return Source(call).size();
}

template <auto Source, size_t FirstArgument = 0>
uint64_t copy_of(Invocation& call) {
    return call.copy_out(Source(call), FirstArgument);
}

template <uint64_t Value>
uint64_t constant(Invocation& /*call*/) {
    return Value;
}

std::span<const SystemCall> message_calls();
std::span<const SystemCall> outgoing_calls();
std::span<const SystemCall> stable_calls();
std::span<const SystemCall> cycles_calls();
std::span<const SystemCall> system_calls();

}  // namespace costprof::icp::ic0
