#include "icp/management/management.hpp"

#include "embedded/management_did.hpp"
#include "icp/management/method.hpp"
#include "support/text.hpp"

namespace costprof::icp {
namespace management {

void reject(RejectCode code, std::string_view label, const std::string& message) {
    throw Response::rejection(code, fmt::format("Canister {}", label), message);
}

Canister& Call::target(const char* field) const {
    const Principal id = bytes_of(argument.at(field));
    if (Canister* canister = subnet.find(id)) return *canister;
    reject(RejectCode::destination_invalid, "NotFound",
           fmt::format("Canister {} not found.", to_text(id)));
}

Canister& Call::controlled(const char* field) const {
    Canister& canister = target(field);
    if (canister.settings.is_controller(caller)) return canister;
    reject(RejectCode::canister_error, "InvalidController",
           fmt::format("Only the controllers of the canister {} can control it.",
                       to_text(canister.id)));
}

Canister& Call::own_or_controlled(const char* field) const {
    Canister& canister = target(field);
    return canister.id == caller ? canister : controlled(field);
}

void Call::charge(Fee kind, Cycles price) {
    if (cycles < price) {
        reject(RejectCode::canister_reject, "InsufficientCycles",
               fmt::format("{} request sent with {} cycles, but {} cycles are required.",
                           request.method, cycles, price));
    }
    cycles -= price;
    meter.pay(nullptr, kind, static_cast<uint64_t>(price), request.site);
}

Response Call::reply(const std::string& value) const {
    return {.data = management_interface().encode(Slot::reply, request.method,
                                                  fmt::format("({})", value), {})};
}

namespace {

const Method* find_method(std::string_view name) {
    for (const auto group : {lifecycle_methods(), code_methods(), http_methods(), key_methods()}) {
        const auto found = std::ranges::find(group, name, &Method::name);
        if (found != group.end()) return &*found;
    }
    return nullptr;
}

Response run_method(const Method& method, Call& call, Sender sender) {
    const bool is_allowed = sender == Sender::user
                                ? method.takes_ingress
                                : sender == Sender::canister || method.name == "canister_status";
    if (!is_allowed) {
        reject(RejectCode::canister_reject, "RejectedMessage",
               fmt::format("ic00 method {} can not be called via {}", method.name,
                           sender == Sender::user ? "ingress messages" : "composite queries"));
    }
    try {
        // Canisters send `raw_rand` any argument, or none.
        if (method.name != "raw_rand") {
            call.argument = management_interface().first_value(Slot::arguments, call.request.method,
                                                               call.request.argument);
        }
    } catch (const InputError& error) {
        reject(RejectCode::canister_reject, "InvalidManagementPayload",
               fmt::format("Error decoding candid: {}", error.what()));
    }
    return method.body(call);
}

}  // namespace
}  // namespace management

const Interface& management_interface() {
    static const Interface interface = Interface::from_text(embedded::management_did);
    return interface;
}

std::optional<ManagementResult> call_management(Subnet& subnet, Meter& meter,
                                                const Request& request, const Principal& caller,
                                                Sender sender) {
    const management::Method* method = management::find_method(request.method);
    if (method == nullptr || (!method->reads_answer && subnet.answer_to(request) != nullptr))
        return std::nullopt;
    management::Call call{subnet, meter, request, caller, {}, request.cycles};
    ManagementResult result;
    try {
        result.response = management::run_method(*method, call, sender);
    } catch (Response& rejection) {
        result.response = std::move(rejection);
    }
    result.response.refund = call.cycles;
    result.stopping = call.stopping;
    return result;
}

Response unanswered(const Subnet& subnet, Meter& meter, const Request& request,
                    std::string_view reason, const std::string& reject_text) {
    const std::string advice = fmt::format(
        "the call to {0} was rejected, since {1}answer it in a scenario, with answer = \"{0}\"",
        printable(fmt::format("{}.{}", subnet.names.name_of(request.callee), request.method)),
        reason);
    meter.warn(advice);
    Response response =
        Response::rejection(RejectCode::destination_invalid, "Canister NotFound", reject_text);
    response.failure->message = advice;
    return response;
}

}  // namespace costprof::icp
