#include "icp/system/trace.hpp"

#include "support/text.hpp"

namespace costprof::icp {
namespace {
using EventKind = record::CallEvent::Kind;

std::string traced_name(const Message& message) {
    if (!message.callback) return message.method;
    return fmt::format("{} [{}]", message.method, context_name(message.context));
}

std::string traced_input(const Interface& interface, const Message& message) {
    if (message.data.empty()) return "";
    if (message.reject_code != RejectCode::none) return valid_utf8(as_text(message.data));
    if (message.callback) return Interface().show(Slot::reply, "", message.data);
    const Slot slot = message.context == Context::init ? Slot::init : Slot::arguments;
    return interface.show(slot, message.method, message.data);
}

void describe_response(record::CallEvent& event, const Response& response,
                       const Interface& interface, const std::string& method) {
    const bool rejects = response.code != RejectCode::none;
    event.kind = rejects ? EventKind::failed : EventKind::returned;
    event.text = rejects ? valid_utf8(as_text(response.data))
                         : interface.show(Slot::reply, method, response.data);
}

std::string awaited_text(const std::vector<Request>& requests, const Names& names) {
    if (requests.empty()) return "";
    const Request& first = requests.front();
    const std::string rest =
        requests.size() > 1 ? fmt::format(" and {} more", requests.size() - 1) : "";
    return fmt::format("awaiting {}.{}{}", names.name_of(first.callee), first.method, rest);
}

void place_event(record::CallEvent& event, const record::StackFrame& frame) {
    event.node = frame.node;
    event.offset = frame.offset;
}

}  // namespace

void trace_start(Meter& meter, const Canister& canister, const Message& message) {
    if (!meter.options().traces) return;
    record::CallEvent event{.contract = meter.contract(canister),
                            .function = traced_name(message),
                            .text = traced_input(canister.code->interface, message)};
    place_event(event, message.origin);
    meter.trace(std::move(event));
}

void trace_end(Meter& meter, const Canister& canister, const Message& message,
               const Effects& effects, const Names& names) {
    if (!meter.options().traces) return;
    record::CallEvent event{.kind = EventKind::returned,
                            .contract = meter.contract(canister),
                            .function = traced_name(message)};
    if (effects.fault) {
        event.kind = EventKind::failed;
        event.text = effects.fault->failure.error;
        for (const record::StackFrame& frame : effects.fault->failure.stack) {
            if (frame.offset != record::no_offset) place_event(event, frame);
        }
    } else if (effects.response) {
        describe_response(event, *effects.response, canister.code->interface, message.method);
        place_event(event, effects.response->site);
    } else {
        event.text = awaited_text(effects.requests, names);
    }
    meter.trace(std::move(event));
}

void trace_answer(Meter& meter, const Request& request, const Response& response,
                  const Names& names, const Interface& interface) {
    if (!meter.options().traces) return;
    record::CallEvent event{
        .contract = meter.contract(request.callee, names.name_of(request.callee)),
        .function = request.method,
        .text = interface.show(Slot::arguments, request.method, request.argument)};
    place_event(event, request.site);
    meter.trace(event);
    place_event(event, {});
    describe_response(event, response, interface, request.method);
    meter.trace(std::move(event));
}

}  // namespace costprof::icp
