#include "icp/subnet/ingress.hpp"

#include <nlohmann/json.hpp>

#include "icp/system/execution.hpp"
#include "support/text.hpp"

namespace costprof::icp {
namespace {

/// With an Ed25519 signature, and no nonce or delegation. The anonymous user signs nothing.
uint64_t envelope_size(const Request& request, const Principal& caller, uint64_t time) {
    using nlohmann::json;
    constexpr size_t self_described_tag = 3;
    constexpr size_t der_key = 44;
    constexpr size_t signature = 64;
    json envelope{{"content",
                   {{"request_type", "call"},
                    {"canister_id", json::binary(request.callee)},
                    {"method_name", valid_utf8(request.method)},
                    {"arg", json::binary(request.argument)},
                    {"sender", json::binary(caller)},
                    {"ingress_expiry", time}}}};
    if (caller != anonymous_principal()) {
        envelope["sender_pubkey"] = json::binary(Bytes(der_key));
        envelope["sender_sig"] = json::binary(Bytes(signature));
    }
    return self_described_tag + json::to_cbor(envelope).size();
}

Response too_large(uint64_t size, uint64_t most) {
    Response response = Response::rejection(
        RejectCode::system_fatal, "Canister MessageTooLarge",
        fmt::format("HTTP 413: the message's byte size {} is larger than the max allowed {}", size,
                    most));
    response.failure->message = fmt::format(
        "The network refuses it: with its envelope it has {} bytes, and the limit is {} MiB. Send "
        "the data in several calls.",
        with_commas(size), most >> 20);
    return response;
}

std::optional<Fault> inspect_with(Subnet& subnet, Meter& meter, Canister& canister,
                                  const Message& message) {
    Effects effects = execute(subnet, meter, canister, message);
    if (effects.fault || effects.accepted) return std::move(effects.fault);
    return faults::not_accepted();
}

/// Inspection is free, so it is profiled only if it refuses the message.
std::optional<Fault> inspect_ingress(Subnet& subnet, Meter& meter, Canister& canister,
                                     const Request& request, const Principal& caller) {
    const std::optional<uint32_t> hook = canister.entry_point("canister_inspect_message");
    if (!hook) return std::nullopt;
    const Message message{.context = Context::inspect,
                          .method = request.method,
                          .function = *hook,
                          .caller = caller,
                          .data = request.argument};
    Meter uncounted({.stop = meter.options().stop});
    if (!inspect_with(subnet, uncounted, canister, message)) return std::nullopt;
    return inspect_with(subnet, meter, canister, message);
}

}  // namespace

std::optional<Response> admit_ingress(Subnet& subnet, Meter& meter, const Request& request,
                                      const Principal& caller, bool is_query) {
    const uint64_t size = envelope_size(request, caller, subnet.time);
    const uint64_t most = is_query ? limits::query_request_bytes : limits::payload_bytes;
    if (size > most) return too_large(size, most);
    Canister* canister = subnet.find(request.callee);
    if (is_query || (canister != nullptr && canister->status != Status::running))
        return std::nullopt;
    if (canister != nullptr) {
        if (const auto refusal = inspect_ingress(subnet, meter, *canister, request, caller)) {
            return Response::of_fault(*refusal, canister->id,
                                      canister->settings.may_read_logs(caller));
        }
    }
    const uint64_t billed =
        subnet.prices.bills_envelope ? size : request.method.size() + request.argument.size();
    meter.pay(canister, Fee::ingress, fees::ingress + fees::ingress_byte * billed, {});
    return std::nullopt;
}

}  // namespace costprof::icp
