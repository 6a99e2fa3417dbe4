// HTTP outcalls. A scenario stands for the server, and nothing is sent.

#include <array>

#include "icp/management/method.hpp"
#include "icp/system/execution.hpp"
#include "support/text.hpp"

namespace costprof::icp::management {
namespace {

uint64_t text_size(const nlohmann::json& text) {
    return text.get_ref<const std::string&>().size();
}

/// Of a request or a response.
uint64_t headers_and_body_size(const nlohmann::json& message) {
    uint64_t size = bytes_of(message.at("body")).size();
    for (const nlohmann::json& header : message.at("headers"))
        size += text_size(header.at("name")) + text_size(header.at("value"));
    return size;
}

void check_size(std::string_view what, uint64_t size, uint64_t most, RejectCode code) {
    if (size <= most) return;
    reject(code, "HttpSizeLimit",
           fmt::format("{} exceeds size limit of {} bytes: it has {}.", what, most, size));
}

/// Runs the caller's query on the response. That is free, and its changes are discarded.
Response transformed(Call& call, const Response& raw, const nlohmann::json& transform) {
    const std::string name = transform.at("function").at(1);
    Canister* canister = call.subnet.find(call.caller);
    if (canister == nullptr || !canister->code)
        return Response::of_fault(faults::no_module(), call.caller, false);
    const icp::Method* method = canister->code->find_method(name);
    if (method == nullptr || method->kind != MethodKind::query)
        return Response::of_fault(faults::no_method("query", name), call.caller, false);

    const Interface& interface = management_interface();
    const Bytes argument = interface.encode(
        Slot::arguments, "transform",
        fmt::format("(record {{ response = {}; context = {} }})",
                    interface.decode(Slot::reply, "http_request", raw.data).value().front(),
                    blob_text(bytes_of(transform.at("context")))),
        {});
    Effects effects = execute(call.subnet, call.meter, *canister,
                              {.context = Context::query,
                               .method = name,
                               .function = method->function,
                               .origin = call.request.site,
                               .data = argument});
    if (effects.fault) return Response::of_fault(*effects.fault, canister->id, false);
    return effects.response ? std::move(*effects.response) : Response::no_reply(canister->id);
}

Response http_request(Call& call) {
    const nlohmann::json& request = call.argument;
    const nlohmann::json& transform = request.at("transform");
    const nlohmann::json& given_limit = request.at("max_response_bytes");
    const uint64_t most = given_limit.is_null() ? limits::http_bytes : given_limit.get<uint64_t>();
    const std::string url = request.at("url");
    check_size("max_response_bytes", most, limits::http_bytes, RejectCode::canister_reject);
    uint64_t size = headers_and_body_size(request);
    check_size("Http request", size, limits::http_bytes, RejectCode::canister_reject);
    size += url.size();
    if (!transform.is_null()) {
        const nlohmann::json& function = transform.at("function");
        if (bytes_of(function.at(0)) != call.caller) {
            reject(RejectCode::canister_reject, "InvalidManagementPayload",
                   fmt::format("transform principal id expected to be {}", to_text(call.caller)));
        }
        size += text_size(function.at(1)) + bytes_of(transform.at("context")).size();
    }
    call.charge(Fee::outcalls, fees::http_request(size, most));

    const Response* raw = call.subnet.answer_to(call.request, url);
    if (raw == nullptr) {
        constexpr size_t shown = 200;
        return unanswered(call.subnet, call.meter, call.request,
                          fmt::format("nothing is sent to {}; ", printable(url.substr(0, shown))),
                          "Connecting to the server failed");
    }
    if (raw->failure) return *raw;
    check_size("Http body",
               headers_and_body_size(
                   management_interface().first_value(Slot::reply, "http_request", raw->data)),
               most, RejectCode::system_fatal);
    if (transform.is_null()) return *raw;
    Response response = transformed(call, *raw, transform);
    if (!response.failure)
        check_size("Transformed http response", response.data.size(), most,
                   RejectCode::system_fatal);
    return response;
}

}  // namespace

std::span<const Method> http_methods() {
    static constexpr std::array methods{
        Method{.name = "http_request", .body = http_request, .reads_answer = true}};
    return methods;
}

}  // namespace costprof::icp::management
