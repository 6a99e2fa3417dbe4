// Balances, the cycles that come with a message, and what the system's services cost.

#include <algorithm>
#include <array>

#include "icp/system/system_call.hpp"

namespace costprof::icp::ic0 {
namespace {

Cycles own_balance(Invocation& call) {
    return call.canister.state.balance;
}

Cycles cycles_available(Invocation& call) {
    return call.execution.effects.available;
}

Cycles cycles_refunded(Invocation& call) {
    return call.message.refunded;
}

template <auto Amount>
uint64_t as_64_bits(Invocation& call) {
    const Cycles amount = Amount(call);
    if (amount > UINT64_MAX) {
        throw faults::trapped("CyclesAmountTooBigFor64Bit",
                              "cycles amount exceeds 64-bit representation");
    }
    return static_cast<uint64_t>(amount);
}

template <auto Amount, size_t AddressArgument>
uint64_t written_at(Invocation& call) {
    return call.write_cycles(AddressArgument, Amount(call));
}

Cycles take_from(Cycles& source, Cycles most) {
    const Cycles taken = std::min(source, most);
    source -= taken;
    return taken;
}

Cycles accept_up_to(Invocation& call, Cycles most) {
    const Cycles accepted = take_from(call.execution.effects.available, most);
    call.canister.state.balance += accepted;
    return accepted;
}

Cycles accept_cycles64(Invocation& call) {
    return accept_up_to(call, call[0]);
}

Cycles accept_cycles128(Invocation& call) {
    return accept_up_to(call, call.cycles_at(0));
}

Cycles burn_cycles(Invocation& call) {
    return take_from(call.canister.state.balance, call.cycles_at(0));
}

uint64_t mint_cycles(Invocation& call) {
    call.refuse(" can be executed only by the cycles minting canister");
}

Cycles call_cost(Invocation& call) {
    return fees::call_reservation(Cycles{call[0]} + call[1], call.canister.code->is_wasm64());
}

Cycles creation_cost(Invocation& /*call*/) {
    return fees::creation;
}

Cycles http_cost(Invocation& call) {
    return fees::http_request(call[0], call[1]);
}

/// The price of a fully replicated HTTP outcall.
Cycles metered_http_cost(Invocation& call) {
    static const Interface interface = Interface::from_text(
        "service : { cost : (record { request_bytes : nat64; raw_response_bytes : nat64;"
        "http_roundtrip_time_ms : nat64; transform_instructions : nat64;"
        "transformed_response_bytes : nat64 }) -> () }");
    nlohmann::json parameters;
    try {
        parameters = interface.first_value(Slot::arguments, "cost", to_bytes(call.bytes_at(0)));
    } catch (const InputError& error) {
        call.refuse(fmt::format(": failed to decode its parameters: {}", error.what()));
    }
    const auto field = [&](const char* name) -> Cycles {
        return parameters.at(name).get<uint64_t>();
    };
    constexpr Cycles n = subnet_nodes;
    const Cycles base = 1'000'000 + 50 * field("request_bytes") + 140'000 * n + 800 * n * n;
    const Cycles usage = 50 * field("raw_response_bytes") + 300 * field("http_roundtrip_time_ms") +
                         field("transform_instructions") / n;
    return n * (base + usage + (10 * n + 600) * field("transformed_response_bytes"));
}

/// `(key name, size, curve, destination)`; a nonzero result means an unknown curve or key.
template <uint64_t Curves>
uint64_t key_cost(Invocation& call) {
    constexpr uint64_t unknown_curve = 1;
    constexpr uint64_t unknown_key = 2;
    const std::string_view key = as_text(call.bytes_at(0));
    if (call[2] >= Curves) return unknown_curve;
    const std::optional<uint64_t> price = fees::signature(key);
    return price ? call.write_cycles(3, *price) : unknown_key;
}

}  // namespace

std::span<const SystemCall> cycles_calls() {
    using namespace contexts;
    constexpr Contexts paid(update, replicated_query, reply, reject);
    constexpr Contexts refunded(reply, reject);
    constexpr Contexts burning = ~(unreplicated | Contexts(start));
    constexpr Price by_size{500, 1, 1};
    static constexpr auto calls = std::to_array<SystemCall>({
        {"canister_cycle_balance", ":I", after_start, {}, as_64_bits<own_balance>},
        {"canister_cycle_balance128", "a:", after_start, {}, written_at<own_balance, 0>},
        {"canister_liquid_cycle_balance128", "a:", after_start, {}, written_at<own_balance, 0>},
        {"msg_cycles_available", ":I", paid, {}, as_64_bits<cycles_available>},
        {"msg_cycles_available128", "a:", paid, {}, written_at<cycles_available, 0>},
        {"msg_cycles_refunded", ":I", refunded, {}, as_64_bits<cycles_refunded>},
        {"msg_cycles_refunded128", "a:", refunded, {}, written_at<cycles_refunded, 0>},
        {"msg_cycles_accept", "I:I", paid, {}, as_64_bits<accept_cycles64>},
        {"msg_cycles_accept128", "IIa:", paid, {}, written_at<accept_cycles128, 2>},
        {"cycles_burn128", "IIa:", burning, {}, written_at<burn_cycles, 2>},
        {"mint_cycles", "I:I", all, {0}, mint_cycles},
        {"mint_cycles128", "IIa:", all, {0}, mint_cycles},
        {"cost_call", "IIa:", all, {}, written_at<call_cost, 2>},
        {"cost_create_canister", "a:", all, {}, written_at<creation_cost, 0>},
        {"cost_http_request", "IIa:", all, {}, written_at<http_cost, 2>},
        {"cost_http_request_v2", "aaa:", all, {10'000}, written_at<metered_http_cost, 2>},
        {"cost_sign_with_ecdsa", "aaia:i", all, by_size, key_cost<2>},
        {"cost_sign_with_schnorr", "aaia:i", all, by_size, key_cost<2>},
        {"cost_vetkd_derive_key", "aaia:i", all, by_size, key_cost<1>},
        {"subnet_self_node_count", ":i", after_start, {}, constant<subnet_nodes>},
    });
    return calls;
}

}  // namespace costprof::icp::ic0
