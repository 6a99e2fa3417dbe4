// Building and sending a call to another canister.

#include <algorithm>
#include <array>

#include "icp/system/system_call.hpp"
#include "support/text.hpp"

namespace costprof::icp::ic0 {
namespace {

constexpr uint64_t max_timeout_seconds = 300;

Request& pending_call(Invocation& call) {
    if (!call.execution.pending_call) call.refuse(" called when no call is under construction.");
    return *call.execution.pending_call;
}

uint64_t begin_call(Invocation& call) {
    call.charge(call[3]);
    call.execution.drop_pending_call();
    if (call[3] > limits::method_name_bytes) call.refuse(": the method name is too long.");
    if (call[1] > max_principal_size) call.refuse(": the callee is not a valid principal.");
    call.execution.pending_call = Request{.callee = to_bytes(call.bytes_at(0)),
                                          .method = valid_utf8(as_text(call.bytes_at(2))),
                                          .on_reply = {call[4], call[5]},
                                          .on_reject = {call[6], call[7]}};
    return 0;
}

uint64_t set_cleanup(Invocation& call) {
    Request& request = pending_call(call);
    if (request.on_cleanup) call.refuse(" can be called at most once for a call.");
    request.on_cleanup = Closure{call[0], call[1]};
    return 0;
}

uint64_t append_to_call(Invocation& call) {
    Request& request = pending_call(call);
    const ByteView more = call.bytes_at(0);
    const size_t size = request.method.size() + request.argument.size() + more.size();
    if (size > limits::same_subnet_request_bytes) {
        call.refuse(fmt::format(": the request's size ({}) cannot be larger than {}.", size,
                                limits::same_subnet_request_bytes));
    }
    request.argument.insert(request.argument.end(), more.begin(), more.end());
    return 0;
}

uint64_t set_timeout(Invocation& call) {
    Request& request = pending_call(call);
    if (request.deadline != 0) call.refuse(" failed because a timeout is already set.");
    const uint64_t now = call.execution.subnet.time / nanoseconds_per_second;
    request.deadline = (now + std::min(call[0], max_timeout_seconds)) * nanoseconds_per_second;
    return 0;
}

uint64_t attach_cycles(Invocation& call, Cycles amount) {
    Request& request = pending_call(call);
    Cycles& balance = call.canister.state.balance;
    if (amount > balance) {
        call.refuse(fmt::format(": the canister is out of cycles; it has {}.", balance));
    }
    balance -= amount;
    request.cycles += amount;
    return 0;
}

uint64_t attach_cycles64(Invocation& call) {
    return attach_cycles(call, call[0]);
}

uint64_t attach_cycles128(Invocation& call) {
    return attach_cycles(call, call.cycles_at(0));
}

uint64_t perform_call(Invocation& call) {
    Request& request = pending_call(call);
    SystemState& state = call.canister.state;
    if (!contexts::unreplicated.has(call.message.context)) {
        request.reserved = fees::call_reservation(request.method.size() + request.argument.size(),
                                                  call.canister.code->is_wasm64());
    }
    const auto awaited = state.awaited.find(request.callee);
    if (request.reserved > state.balance ||
        (awaited != state.awaited.end() &&
         awaited->second == limits::calls_awaited_from_one_canister)) {
        call.execution.drop_pending_call();
        return static_cast<uint64_t>(RejectCode::system_transient);
    }
    ++state.awaited[request.callee];
    state.balance -= request.reserved;
    request.site = call.execution.meter.machine().position();
    call.execution.effects.requests.push_back(std::move(request));
    call.execution.pending_call.reset();
    return 0;
}

}  // namespace

std::span<const SystemCall> outgoing_calls() {
    using namespace contexts;
    constexpr Contexts calling = callbacks | tasks | Contexts(update, composite_query);
    constexpr Contexts paying = tasks | Contexts(update, reply, reject);
    static constexpr auto calls = std::to_array<SystemCall>({
        {"call_new", "aaaaaaaa:", calling, {1'500, 1, 1}, begin_call},
        {"call_on_cleanup", "aa:", calling, {}, set_cleanup},
        {"call_data_append", "aa:", calling, send_price, append_to_call},
        {"call_with_best_effort_response", "i:", calling, {}, set_timeout},
        {"call_cycles_add", "I:", paying, {}, attach_cycles64},
        {"call_cycles_add128", "II:", paying, {}, attach_cycles128},
        {"call_perform", ":i", calling, {5'000}, perform_call},
    });
    return calls;
}

}  // namespace costprof::icp::ic0
