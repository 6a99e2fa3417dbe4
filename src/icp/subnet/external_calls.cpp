#include "icp/subnet/external_calls.hpp"

#include "support/setting.hpp"

namespace costprof::icp {
namespace {

Response missing_callee(const Subnet& subnet, Meter& meter, const Request& request) {
    if (request.callee.empty()) {
        return unanswered(subnet, meter, request, "that method is not built in; ",
                          fmt::format("Management canister has no method '{}'", request.method));
    }
    const std::string id = to_text(request.callee);
    const std::string text = fmt::format("Canister {} not found", id);
    const bool was_deleted = subnet.canisters.contains(request.callee);
    if (was_deleted)
        return Response::rejection(RejectCode::destination_invalid, "Canister NotFound", text);
    return unanswered(
        subnet, meter, request,
        fmt::format("that canister is not loaded; add {} {}=FILE, or ", Setting::extra_wasm, id),
        text);
}

}  // namespace

std::optional<ManagementResult> external_response(Subnet& subnet, Meter& meter,
                                                  const Request& request, const Principal& caller,
                                                  Sender sender) {
    if (request.callee.empty()) {
        if (auto result = call_management(subnet, meter, request, caller, sender)) return result;
    }
    const Response* answer = sender == Sender::user ? nullptr : subnet.answer_to(request);
    if (answer == nullptr && subnet.find(request.callee) != nullptr) return std::nullopt;
    Response response = answer != nullptr ? *answer : missing_callee(subnet, meter, request);
    response.refund = request.cycles;
    return ManagementResult{std::move(response)};
}

}  // namespace costprof::icp
