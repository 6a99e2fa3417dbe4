#include "icp/subnet/external_calls.hpp"

#include "icp/subnet/management.hpp"
#include "support/setting.hpp"
#include "support/text.hpp"

namespace costprof::icp {
namespace {

Response missing_callee(const Subnet& subnet, Meter& meter, const Request& request) {
    const bool is_management = request.callee.empty();
    const std::string call =
        printable(fmt::format("{}.{}", subnet.names.name_of(request.callee), request.method));
    const std::string id = to_text(request.callee);
    const std::string advice = fmt::format(
        "the call to {0} was rejected, since {1}answer it in a scenario, with answer = \"{0}\"",
        call,
        is_management ? "only raw_rand is built in; "
                      : fmt::format("that canister is not loaded; add {} {}=FILE, or ",
                                    Setting::extra_wasm, id));
    meter.warn(advice);
    Response response = Response::rejection(
        RejectCode::destination_invalid, "Canister NotFound",
        is_management ? fmt::format("Management canister has no method '{}'", request.method)
                      : fmt::format("Canister {} not found", id));
    response.failure->message = advice;
    return response;
}

}  // namespace

std::optional<Response> external_response(Subnet& subnet, Meter& meter, const Request& request) {
    const auto answer = subnet.answers.find({request.callee, request.method});
    if (answer != subnet.answers.end()) return answer->second;
    if (request.callee.empty()) {
        if (auto response = management_response(subnet, request)) return response;
    }
    if (subnet.canisters.contains(request.callee)) return std::nullopt;
    return missing_callee(subnet, meter, request);
}

}  // namespace costprof::icp
