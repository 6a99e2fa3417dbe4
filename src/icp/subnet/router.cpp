#include "icp/subnet/router.hpp"

#include <algorithm>
#include <utility>

#include "icp/subnet/external_calls.hpp"
#include "icp/subnet/ingress.hpp"
#include "icp/system/trace.hpp"
#include "support/text.hpp"

namespace costprof::icp {
namespace {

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

Response Router::call(Request request, const Principal& caller) {
    const Canister* canister = m_subnet.find(request.callee);
    const Method* found = canister != nullptr && canister->code
                              ? canister->code->find_method(request.method)
                              : nullptr;
    m_is_from_user = request.cycles == 0;
    m_is_query = m_is_from_user && found != nullptr && found->kind != MethodKind::update;
    if (m_is_from_user) {
        if (auto refusal = admit_ingress(m_subnet, m_meter, request, caller, m_is_query))
            return std::move(*refusal);
    }
    const Cycles attached = request.cycles;
    const uint64_t bytes = request.method.size() + request.argument.size();
    post({&m_calls.emplace_back(Call{.caller = caller, .request = std::move(request)})});
    Response response = drain();
    if (!m_is_from_user) {
        m_meter.pay(nullptr, Fee::calls, fees::transmission(bytes + response.data.size()), {});
        m_meter.note(fmt::format("It kept {} of the {} attached cycles.",
                                 with_commas(static_cast<uint64_t>(attached - response.refund)),
                                 with_commas(static_cast<uint64_t>(attached))));
    }
    return response;
}

Response Router::task(Canister& canister, Context context, const std::string& entry) {
    Call& first = m_calls.emplace_back(Call{.request = {.callee = canister.id, .method = entry},
                                            .canister = &canister,
                                            .uninstalls = canister.uninstalls,
                                            .is_task = true});
    Message message = message_for(first, context);
    message.function = *canister.entry_point(entry);
    apply_effects(first, run(first, message));
    return drain();
}

Response Router::drain() {
    while (!m_queue.empty() && !m_aborted && m_messages < max_messages) {
        Delivery next = std::move(m_queue.front());
        m_queue.pop_front();
        if (m_meter.stopped()) {
            abort(faults::of_engine(engine::Trap::interrupted, 0));
        } else if (next.response) {
            deliver_response(*next.call, std::move(*next.response));
        } else {
            deliver_request(*next.call);
        }
        settle_stops();
        check_query_graph();
    }
    for (const Call& call : m_calls) {
        if (call.holds_checkpoint) call.canister->rollback();
    }
    if (m_queue.empty() || m_aborted) return std::move(*m_response);
    const std::string overrun = fmt::format(
        "the canisters were still calling each other after {} messages", with_commas(max_messages));
    if (m_response) m_meter.warn(overrun + "; the rest were dropped");
    return m_response.value_or(
        Response::rejection(RejectCode::system_transient, "Canister EndlessCalls", overrun));
}

/// A canister stops once it awaits no call. If nothing is left to run, it never will.
void Router::settle_stops() {
    std::vector<PendingStop> pending = std::exchange(m_stops, {});
    for (auto& [call, result] : pending) {
        Canister& canister = *result.stopping;
        if (canister.status == Status::stopping && canister.state.awaited.empty())
            canister.status = Status::stopped;
        if (canister.status == Status::stopping && !m_queue.empty()) {
            m_stops.push_back({call, std::move(result)});
            continue;
        }
        if (canister.status == Status::stopping || canister.status == Status::running) {
            const bool timed_out =
                std::exchange(canister.status, Status::running) != Status::running;
            result.response = Response::rejection(RejectCode::canister_error, "Canister NotStopped",
                                                  timed_out ? "Stop canister request timed out"
                                                            : "Canister's stop request cancelled");
            result.response.refund = call->request.cycles;
        }
        respond(*call, std::move(result.response));
    }
}

void Router::check_query_graph() {
    if (m_query_calls == 0 || m_aborted) return;
    const uint64_t used = m_meter.instructions() + m_query_calls * limits::query_call_overhead;
    m_meter.count_query_graph(used);
    // A lower limit is meant for the code, and the overhead alone would pass it.
    const uint64_t limit =
        std::max(limits::query_instructions, m_meter.instruction_limit(Context::composite_query));
    if (used < limit || (m_response && m_response->failure)) return;
    Fault fault = faults::query_graph_limit(m_query_calls, limit);
    fault.failure.stack = m_meter.stack_at(m_last_site);
    abort(fault);
}

void Router::abort(const Fault& fault) {
    m_aborted = true;
    m_response = Response::of_fault(fault, m_calls.front().request.callee, false);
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
        .spent_of_limit = m_is_query ? m_meter.instructions() : 0,
        .call_context = call.number,
        .calling_context = call.parent != nullptr ? call.parent->number : 0};
}

Effects Router::run(Call& call, const Message& message) {
    ++m_messages;
    Effects effects = execute(m_subnet, m_meter, *call.canister, message);
    call.instructions += effects.instructions + effects.estimated_page_charges;
    return effects;
}

bool Router::answer_externally(Call& call) {
    Sender sender = m_is_query ? Sender::composite_query : Sender::canister;
    if (call.parent == nullptr && m_is_from_user) sender = Sender::user;
    auto result = external_response(m_subnet, m_meter, call.request, call.caller, sender);
    if (!result) return false;
    Response& response = result->response;
    static const Interface untyped;
    trace_answer(m_meter, call.request, response, m_subnet.names,
                 call.request.callee.empty() ? management_interface() : untyped);
    if (response.failure && response.failure->stack.empty())
        response.failure->stack = m_meter.stack_at(call.request.site);
    if (result->stopping != nullptr) {
        m_stops.push_back({&call, std::move(*result)});
    } else {
        respond(call, std::move(response));
    }
    return true;
}

void Router::deliver_request(Call& call) {
    const Request& request = call.request;
    if (m_is_query && call.parent != nullptr) {
        if (call.parent->answered) return;
        ++m_query_calls;
        m_last_site = request.site;
    }
    if (answer_externally(call)) return;
    call.canister = m_subnet.find(request.callee);
    call.uninstalls = call.canister->uninstalls;
    if (call.canister->status != Status::running) {
        return fail(call, faults::not_running(call.canister->status == Status::stopped));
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
        m_meter.pay(
            &canister, Fee::calls,
            fees::transmission(request.method.size() + argument_size + response.data.size()),
            request.site);
    }
    if (waiting.uninstalls != canister.uninstalls) {
        if (!waiting.answered) fail(waiting, faults::uninstalled());
        return;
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
    // The CDKs run a timer's code in a call to the canister itself, and only log its failure.
    const bool is_timer_job =
        waiting.is_task && request.callee == canister.id && is_internal_method(request.method);
    // Keep the original cause when a canister forwards a reject, as Motoko does if it is uncaught.
    if (response.failure && effects.response && effects.response->failure) {
        effects.response->failure = std::move(response.failure);
    } else if (response.failure && is_timer_job && !waiting.failure) {
        waiting.failure = std::move(response.failure);
        waiting.failure_text = std::move(response.data);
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
    Response no_reply = Response::no_reply(call.canister->id);
    if (!call.failure_text.empty()) no_reply.data = std::move(call.failure_text);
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
                                         .depth = from.depth + 1,
                                         .number = static_cast<uint32_t>(m_calls.size() + 1)})});
    }
}

void Router::fail(Call& call, const Fault& fault) {
    if (fault.failure.kind == record::FailureKind::interrupted) return abort(fault);
    Response response = Response::of_fault(fault, call.canister->id,
                                           call.canister->settings.may_read_logs(call.caller));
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
