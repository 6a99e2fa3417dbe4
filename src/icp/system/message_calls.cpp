// The message being executed: its argument, its caller and its response.

#include <array>
#include <utility>

#include "icp/system/system_call.hpp"
#include "support/text.hpp"

namespace costprof::icp::ic0 {
namespace {

ByteView message_data(Invocation& call) {
    return call.message.data;
}

ByteView caller_id(Invocation& call) {
    return call.message.caller;
}

ByteView method_name(Invocation& call) {
    return as_bytes(call.message.method);
}

/// Always empty: only callers authenticated by a canister signature have caller info.
ByteView caller_info(Invocation& /*call*/) {
    return {};
}

uint64_t reject_code(Invocation& call) {
    return static_cast<uint64_t>(call.message.reject_code);
}

uint64_t message_deadline(Invocation& call) {
    return call.message.deadline;
}

void check_response(Invocation& call, Cycles size) {
    if (call.message.answered || call.execution.effects.response) {
        call.refuse(": the call is already replied");
    }
    const bool is_query = contexts::unreplicated.has(call.message.context);
    const uint64_t most = is_query ? limits::query_reply_bytes : limits::payload_bytes;
    if (size > most) {
        call.refuse(fmt::format(": application payload size ({}) cannot be larger than {}.",
                                static_cast<uint64_t>(size), most));
    }
}

uint64_t respond(Invocation& call, Response response) {
    Effects& effects = call.execution.effects;
    response.refund = std::exchange(effects.available, 0);
    response.site = call.execution.meter.machine().position();
    effects.response = std::move(response);
    return 0;
}

uint64_t append_to_reply(Invocation& call) {
    Bytes& reply = call.execution.reply;
    check_response(call, Cycles{reply.size()} + call[1]);
    const ByteView more = call.bytes_at(0);
    reply.insert(reply.end(), more.begin(), more.end());
    return 0;
}

uint64_t send_reply(Invocation& call) {
    check_response(call, 0);
    return respond(call, {.data = std::move(call.execution.reply)});
}

uint64_t send_reject(Invocation& call) {
    check_response(call, call[1]);
    const std::string text(as_text(call.bytes_at(0)));
    if (text != valid_utf8(text)) call.refuse(": invalid UTF-8 string provided");
    Response response = Response::rejection(RejectCode::canister_reject, "Canister Reject", text);
    response.failure->stack = call.stack();
    return respond(call, std::move(response));
}

uint64_t accept_message(Invocation& call) {
    if (std::exchange(call.execution.effects.accepted, true)) {
        call.refuse(": the function was already called.");
    }
    return 0;
}

}  // namespace

std::span<const SystemCall> message_calls() {
    using namespace contexts;
    constexpr Contexts with_argument = methods | Contexts(init, reply, composite_reply, inspect);
    constexpr Contexts with_info = ~(installing | tasks);
    constexpr Contexts rejected(reject, composite_reject);
    constexpr Contexts responding = methods | callbacks;
    constexpr Contexts inspecting(inspect);
    static constexpr auto calls = std::to_array<SystemCall>({
        {"msg_arg_data_size", ":a", with_argument, {}, size_of<message_data>},
        {"msg_arg_data_copy", "aaa:", with_argument, copy_price, copy_of<message_data>},
        {"msg_caller_size", ":a", after_start, {}, size_of<caller_id>},
        {"msg_caller_copy", "aaa:", after_start, copy_price, copy_of<caller_id>},
        {"msg_caller_info_data_size", ":a", with_info, {}, size_of<caller_info>},
        {"msg_caller_info_data_copy", "aaa:", with_info, copy_price, copy_of<caller_info>},
        {"msg_caller_info_signer_size", ":a", with_info, {}, size_of<caller_info>},
        {"msg_caller_info_signer_copy", "aaa:", with_info, copy_price, copy_of<caller_info>},
        {"msg_reject_code", ":i", callbacks | Contexts(cleanup), {}, reject_code},
        {"msg_reject_msg_size", ":a", rejected, {}, size_of<message_data>},
        {"msg_reject_msg_copy", "aaa:", rejected, copy_price, copy_of<message_data>},
        {"msg_deadline", ":I", responding, {}, message_deadline},
        {"msg_reply_data_append", "aa:", responding, send_price, append_to_reply},
        {"msg_reply", ":", responding, {}, send_reply},
        {"msg_reject", "aa:", responding, send_price, send_reject},
        {"msg_method_name_size", ":a", inspecting, {}, size_of<method_name>},
        {"msg_method_name_copy", "aaa:", inspecting, copy_price, copy_of<method_name>},
        {"accept_message", ":", inspecting, {}, accept_message},
    });
    return calls;
}

}  // namespace costprof::icp::ic0
