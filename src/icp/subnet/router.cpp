#include "icp/subnet/router.hpp"

#include <algorithm>
#include <utility>

#include "icp/subnet/external_calls.hpp"
#include "icp/system/trace.hpp"
#include "support/text.hpp"

namespace costprof::icp {
namespace {

std::optional<Fault> inspect_with(Subnet& subnet, Meter& meter, Canister& canister,
                                  const Message& message) {
    Effects effects = execute(subnet, meter, canister, message);
    if (effects.fault || effects.accepted) return std::move(effects.fault);
    return faults::not_accepted();
}

/// Inspection is free, so it is profiled only if it refuses the message.
std::optional<Fault> inspect_ingress(Subnet& subnet, Meter& meter, Canister& canister,
                                     Message message) {
    const std::optional<uint32_t> hook = canister.entry_point("canister_inspect_message");
    if (!hook) return std::nullopt;
    message.function = *hook;
    Meter uncounted({.stop = meter.options().stop});
    if (!inspect_with(subnet, uncounted, canister, message)) return std::nullopt;
    return inspect_with(subnet, meter, canister, message);
}

/// `nullopt` if a method of that kind cannot be called in that mode.
std::optional<Context> method_context(MethodKind kind, bool is_query) {
    if (kind == MethodKind::query) return is_query ? Context::query : Context::replicated_query;
    if (is_query != (kind == MethodKind::composite_query)) return std::nullopt;
    return is_query ? Context::composite_query : Context::update;
}

Context callback_context(bool replied, bool is_query) {
    if (is_query) return replied ? Context::composite_reply : Context::composite_reject;
    return replied ? Context::reply : Context::reject;
}

}  // namespace

Response Router::call(Canister& canister, const Principal& caller, const std::string& method,
                      Bytes argument) {
    const Method* found = canister.code ? canister.code->find_method(method) : nullptr;
    m_is_query = found != nullptr && found->kind != MethodKind::update;
    Call& first = m_calls.emplace_back(
        Call{.caller = caller,
             .request = {.callee = canister.id, .method = method, .argument = std::move(argument)},
             .canister = &canister});
    if (!m_is_query) {
        Message message = message_for(first, Context::inspect);
        message.data = first.request.argument;
        if (const auto refusal = inspect_ingress(m_subnet, m_meter, canister, message)) {
            return Response::of_fault(*refusal, canister.id,
                                      canister.settings.may_read_logs(caller));
        }
        m_meter.count_ingress(canister, method.size() + message.data.size());
    }
    post({&first});
    return drain();
}

Response Router::task(Canister& canister, Context context, const std::string& entry) {
    Call& first = m_calls.emplace_back(
        Call{.request = {.method = entry}, .canister = &canister, .is_task = true});
    Message message = message_for(first, context);
    message.function = *canister.entry_point(entry);
    apply_effects(first, run(first, message));
    return drain();
}

Response Router::drain() {
    while (!m_queue.empty() && !m_interrupted && m_messages < max_messages) {
        Delivery next = std::move(m_queue.front());
        m_queue.pop_front();
        if (m_meter.stopped()) {
            fail(m_calls.front(), faults::of_engine(engine::Trap::interrupted, 0));
        } else if (next.response) {
            deliver_response(*next.call, std::move(*next.response));
        } else {
            deliver_request(*next.call);
        }
    }
    for (const Call& call : m_calls) {
        if (call.holds_checkpoint) call.canister->rollback();
    }
    if (m_queue.empty() || m_interrupted) return std::move(*m_response);
    const std::string overrun = fmt::format(
        "the canisters were still calling each other after {} messages", with_commas(max_messages));
    if (m_response) m_meter.warn(overrun + "; the rest were dropped");
    return m_response.value_or(
        Response::rejection(RejectCode::system_transient, "Canister EndlessCalls", overrun));
}

void Router::post(Delivery delivery) {
    m_queue.insert(m_is_query ? m_queue.begin() : m_queue.end(), std::move(delivery));
}

Message Router::message_for(const Call& call, Context context) const {
    return {
        .context = context,
        .method = call.request.method,
        .caller = call.caller,
        .available = call.request.cycles,
        .deadline = context == Context::replicated_query || m_is_query ? 0 : call.request.deadline,
        .answered = call.answered || call.is_task,
        .earlier_instructions = call.instructions,
        .spent_of_limit = m_is_query ? m_meter.instructions() : 0};
}

Effects Router::run(Call& call, const Message& message) {
    ++m_messages;
    Effects effects = execute(m_subnet, m_meter, *call.canister, message);
    call.instructions += effects.instructions;
    return effects;
}

void Router::deliver_request(Call& call) {
    const Request& request = call.request;
    if (call.parent != nullptr) {
        if (m_is_query && call.parent->answered) return;
        if (auto response = external_response(m_subnet, m_meter, request)) {
            trace_answer(m_meter, request, *response, m_subnet.names);
            response->refund = request.cycles;
            return respond(call, std::move(*response));
        }
        call.canister = &m_subnet.canisters.at(request.callee);
    }
    if (!call.canister->code) return fail(call, faults::no_module());
    if (m_is_query && call.depth >= limits::query_call_depth) return fail(call, faults::too_deep());
    const Method* method = call.canister->code->find_method(request.method);
    const auto context = method ? method_context(method->kind, m_is_query) : std::nullopt;
    if (!context)
        return fail(call, faults::no_method(m_is_query ? "query" : "update", request.method));

    call.holds_checkpoint = context == Context::composite_query;
    if (call.holds_checkpoint) call.canister->checkpoint();
    Message message = message_for(call, *context);
    message.function = method->function;
    message.origin = request.site;
    message.data = request.argument;
    apply_effects(call, run(call, message));
}

void Router::deliver_response(Call& call, Response response) {
    Call& waiting = *call.parent;
    const Request& request = call.request;
    const size_t argument_size = std::exchange(call.request.argument, {}).size();
    Canister& canister = *waiting.canister;
    --waiting.open_calls;
    if (--canister.state.awaited[request.callee] == 0) canister.state.awaited.erase(request.callee);
    canister.state.balance += request.reserved + response.refund;
    if (!m_is_query) {
        m_meter.count_call(canister, request.site,
                           request.method.size() + argument_size + response.data.size());
    }

    const bool replied = response.code == RejectCode::none;
    Message message = message_for(waiting, callback_context(replied, m_is_query));
    message.callback = replied ? request.on_reply : request.on_reject;
    message.data = response.data;
    message.reject_code = response.code;
    message.refunded = response.refund;
    Effects effects = run(waiting, message);
    if (effects.fault && request.on_cleanup && !m_meter.stopped()) {
        clean_up(waiting, message, *request.on_cleanup, *effects.fault);
    }
    // Keep the original cause when a canister forwards a reject, as Motoko does if it is uncaught.
    if (response.failure && effects.response && effects.response->failure) {
        effects.response->failure = std::move(response.failure);
    } else if (response.failure) {
        m_meter.add_caught(std::move(*response.failure));
    }
    apply_effects(waiting, std::move(effects));
}

void Router::clean_up(Call& waiting, Message message, Closure cleanup, Fault& fault) {
    message.context = m_is_query ? Context::composite_cleanup : Context::cleanup;
    message.callback = cleanup;
    message.data = {};
    std::optional<Fault> second = run(waiting, message).fault;
    if (!second) return;
    fault.cleanup_error =
        second->description(waiting.canister->settings.may_read_logs(waiting.caller));
    m_meter.add_caught(std::move(second->failure));
}

void Router::apply_effects(Call& call, Effects effects) {
    if (effects.fault) return fail(call, *effects.fault);
    call.request.cycles = effects.available;
    send(call, std::move(effects.requests));
    if (effects.response) return respond(call, std::move(*effects.response));
    if (call.answered || call.open_calls != 0) return;
    if (call.is_task && !call.failure) return respond(call, {});
    Response no_reply = Response::rejection(
        RejectCode::canister_error, "Canister DidNotReply",
        fmt::format("Canister {} did not reply to the call", to_text(call.canister->id)));
    no_reply.refund = call.request.cycles;
    respond(call, std::move(no_reply));
}

void Router::send(Call& from, std::vector<Request> requests) {
    from.open_calls += requests.size();
    if (m_is_query) std::reverse(requests.begin(), requests.end());
    for (Request& request : requests) {
        post({&m_calls.emplace_back(Call{.parent = &from,
                                         .caller = from.canister->id,
                                         .request = std::move(request),
                                         .depth = from.depth + 1})});
    }
}

void Router::fail(Call& call, const Fault& fault) {
    Response response = Response::of_fault(fault, call.canister->id,
                                           call.canister->settings.may_read_logs(call.caller));
    if (fault.failure.kind == record::FailureKind::interrupted) {
        m_interrupted = true;
        m_response = std::move(response);
        return;
    }
    if (call.answered || call.failure) {
        m_meter.add_caught(fault.failure);
    } else {
        call.failure = fault.failure;
    }
    // Another callback may still answer an update.
    if (call.answered || (call.open_calls != 0 && !m_is_query)) return;
    response.refund = call.request.cycles;
    respond(call, std::move(response));
}

void Router::respond(Call& call, Response response) {
    call.answered = true;
    if (std::exchange(call.holds_checkpoint, false)) call.canister->rollback();
    call.request.cycles = 0;
    if (auto first = std::exchange(call.failure, std::nullopt)) {
        if (response.failure) {
            response.failure = std::move(first);
        } else {
            m_meter.add_caught(std::move(*first));
        }
    }
    if (call.parent == nullptr) {
        m_response = std::move(response);
    } else {
        post({&call, std::move(response)});
    }
}

}  // namespace costprof::icp
