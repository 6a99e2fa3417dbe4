#include "icp/subnet/external_calls.hpp"

#include "bridge/formats.hpp"
#include "support/text.hpp"

namespace costprof::icp {
namespace {

/// The same draws in every run, so that profiles can be compared.
Response random_reply(Subnet& subnet) {
    const std::string seed = fmt::format("raw_rand {}", subnet.random_draws++);
    const auto random = formats::sha256({as_bytes(seed).data(), seed.size()});
    std::string blob;
    for (const uint8_t byte : random) blob += fmt::format("\\{:02x}", byte);
    return {.data = Interface().encode(Slot::reply, "", fmt::format("(blob \"{}\")", blob), {})};
}

Response missing_callee(const Subnet& subnet, Meter& meter, const Request& request) {
    const bool is_management = request.callee.empty();
    const std::string call =
        printable(fmt::format("{}.{}", subnet.names.name_of(request.callee), request.method));
    const std::string id = to_text(request.callee);
    const std::string advice = fmt::format(
        "the call to {0} was rejected, since {1}answer it in a scenario, with answer = \"{0}\"",
        call,
        is_management
            ? "only raw_rand is built in; "
            : fmt::format("that canister is not loaded; add --extra-wasm {}=FILE, or ", id));
    meter.warn(advice);
    Response response = Response::rejection(
        RejectCode::destination_invalid, "Canister NotFound",
        is_management ? fmt::format("Management canister has no method '{}'", request.method)
                      : fmt::format("Canister {} not found", id));
    response.failure->message = advice;
    return response;
}

}  // namespace

std::optional<Response> stand_in_response(Subnet& subnet, Meter& meter, const Request& request) {
    const auto answer = subnet.answers.find({request.callee, request.method});
    if (answer != subnet.answers.end()) return answer->second;
    if (request.callee.empty() && request.method == "raw_rand") return random_reply(subnet);
    if (subnet.canisters.contains(request.callee)) return std::nullopt;
    return missing_callee(subnet, meter, request);
}

}  // namespace costprof::icp
