#include "debug/canister_run.hpp"

#include "support/text.hpp"

namespace costprof::debug {
namespace {

bool ran_out(const LoggedMessage& message) {
    return message.failure && message.failure->kind == record::FailureKind::cpu_limit;
}

/// Whether it ran out between two system calls, at a point that a twin cannot find exactly.
bool is_cut(const LoggedMessage& message) {
    return ran_out(message) && (message.calls.empty() || !message.calls.back().failed);
}

}  // namespace

SteppedModule& CanisterRun::module_of(const record::Code& code) {
    const auto twin = m_twins.find(code.hash);
    return twin != m_twins.end() ? *twin->second : m_modules.shipped(code);
}

std::shared_ptr<const engine::Program> CanisterRun::program_for(const record::Code& code,
                                                                const engine::Program& own) {
    return module_of(code).program(own.shared_module(), own.schedule());
}

const LoggedMessage* CanisterRun::followed() {
    return m_twins.empty() ? nullptr : &m_shipped().log.messages[m_messages - 1];
}

void CanisterRun::part() {
    const LoggedMessage& message = *followed();
    const std::string name = printable(fmt::format("`{}.{}`", message.contract, message.method));
    if (m_calls >= message.calls.size()) throw Parting{"at the end of " + name};
    throw Parting{fmt::format("at system call {} of {}, which is `{}`", with_commas(m_calls + 1),
                              name, message.calls[m_calls].function)};
}

void CanisterRun::before_message(const chain::Message& message) {
    const record::Contract& contract = message.record.contracts[message.contract];
    SteppedModule& module = module_of(message.record.codes[contract.code]);
    m_meter.emplace(message);
    m_instance = &message.instance;
    m_machine = &message.machine;
    m_contract = printable(contract.name);
    m_facts = {{"canister", contract.address},
               {"method", printable(message.method)},
               {"kind", std::string(message.kind)},
               {"caller", printable(message.caller)}};
    m_is_twin = module.mode == SteppedModule::Mode::twin;
    m_calls = 0;
    if (!m_twins.empty() && m_messages == m_shipped().log.messages.size())
        throw Parting{"after its last message"};
    ++m_messages;
    const LoggedMessage* shipped = followed();
    if (shipped && (shipped->contract != contract.name || shipped->method != message.method))
        part();
    m_tracer.enter({.contract = m_contract,
                    .function = printable(message.method),
                    .module = &module,
                    .context = message.context,
                    .calling_context = message.calling_context,
                    .cpu_per_fuel = m_is_twin ? 0U : 1U},
                   message.machine,
                   [this](engine::Trap trap, bool is_at_cut) { end_in_trap(trap, is_at_cut); });
    resume();
}

void CanisterRun::resume() {
    const LoggedMessage* shipped = followed();
    if (shipped == nullptr) return m_tracer.align(m_meter->spent());
    const record::Cost spent = m_calls == 0 ? shipped->start : shipped->calls[m_calls - 1].after;
    m_tracer.align(spent);
    if (m_is_twin && is_cut(*shipped) && m_calls == shipped->calls.size())
        m_tracer.expect_cut(shipped->end.cpu - spent.cpu, explained(*shipped->failure).line());
}

void CanisterRun::before_host_call(const chain::HostCall& call) {
    const LoggedMessage* shipped = followed();
    if (shipped == nullptr) return;
    const bool is_past_end = m_calls == shipped->calls.size();
    // With no fuel the call fails, as the shipped message did here or just before.
    if (m_is_twin && ran_out(*shipped) && (is_past_end || shipped->calls[m_calls].failed))
        m_machine->set_fuel(0);
    if (is_past_end && is_cut(*shipped)) return;
    if (is_past_end || shipped->calls[m_calls].function != call.function ||
        shipped->calls[m_calls].sent != sent_hash(call, *m_instance)) {
        part();
    }
    m_tracer.align(shipped->calls[m_calls].before);
}

void CanisterRun::after_host_call(const chain::HostCall& call, const chain::HostResult& result) {
    if (const LoggedMessage* shipped = followed()) {
        if (m_calls == shipped->calls.size()) return;
        if (shipped->calls[m_calls].failed != result.failed) part();
    }
    ++m_calls;
    resume();
    if (result.failed) return;
    if (call.function == "msg_reject") report_failure(true);
    report_output(call);
}

void CanisterRun::report_output(const chain::HostCall& call) {
    constexpr size_t shown_bytes = 32;
    constexpr size_t shown_letters = 400;
    const bool is_print = call.function == "debug_print";
    if (!is_print && call.function != "stable64_write" && call.function != "stable_write") return;
    const auto range = call.arguments.last(2);
    const engine::UncountedReads reads;
    const ByteView bytes = heap_bytes(*m_instance, range[0], range[1]);
    const size_t shown = std::min(bytes.size(), is_print ? shown_letters : shown_bytes);
    chain::ShownValue value;
    value.text =
        is_print ? printable(as_text(bytes.first(shown))) : "0x" + to_hex(bytes.first(shown));
    if (shown < bytes.size()) value.text += "…";
    if (!is_print)
        value.name = fmt::format("{:#x}..{:#x}", call.arguments[0], call.arguments[0] + range[1]);

    std::deque<Written>& written = is_print ? m_prints : m_stable_writes;
    if (written.size() == most_written) written.pop_front();
    written.push_back({m_messages, m_contract, std::move(value)});
    m_tracer.report({.kind = is_print ? Moment::Kind::event : Moment::Kind::write,
                     .contract = m_contract,
                     .key = written.back().value.name,
                     .address = call.arguments[0],
                     .size = is_print ? 0 : range[1],
                     .text = written.back().value.text});
}

void CanisterRun::end_in_trap(engine::Trap trap, bool is_at_cut) {
    // Our own exception is on its way out.
    if (trap == engine::Trap::interrupted) return;
    const LoggedMessage* shipped = followed();
    if (shipped && (!shipped->failure || m_calls != shipped->calls.size())) part();
    m_tracer.align(shipped ? shipped->end : m_meter->spent());
    const bool is_early = m_is_twin && is_cut(*shipped);
    report_failure(!is_early || is_at_cut, is_early);
    for (Written& write : m_stable_writes) write.is_undone |= write.message == m_messages;
}

void CanisterRun::report_failure(bool has_frames, bool is_early) {
    const ShippedRun& shipped = m_shipped();
    const std::optional<record::Failure>& failure = shipped.log.messages.at(m_messages - 1).failure;
    if (!failure) return;
    const std::optional<record::Failure>& fatal = shipped.call.record.failure;
    const bool is_fatal = fatal && fatal->kind == failure->kind && fatal->stack == failure->stack;
    m_has_reported_end |= is_fatal;
    m_tracer.report({.kind = Moment::Kind::failure,
                     .explain = [&] { return explained(*failure); },
                     .is_caught = !is_fatal,
                     .has_frames = has_frames,
                     .is_early = is_early});
}

const ExplainedFailure& CanisterRun::explained(const record::Failure& failure) {
    ShippedRun& shipped = m_shipped();
    const auto [known, is_new] = shipped.explained.try_emplace(&failure);
    if (is_new) known->second = explain(shipped.call.record, &failure, m_modules.store);
    return known->second;
}

void CanisterRun::after_message(const record::Failure* failure) {
    const LoggedMessage* shipped = followed();
    if (shipped && (m_calls != shipped->calls.size() || (failure == nullptr) != !shipped->failure))
        part();
    m_tracer.align(shipped ? shipped->end : m_meter->spent());
    m_tracer.leave();
}

void CanisterRun::finish(const record::Record& record) {
    if (!m_twins.empty() && m_messages != m_shipped().log.messages.size())
        throw Parting{"before its last message"};
    if (!record.failure || m_has_reported_end) return;
    const record::Record& shipped = m_shipped().call.record;
    if (!shipped.failure) throw Parting{"at its end"};
    m_tracer.align(shipped.totals);
    m_tracer.report({.kind = Moment::Kind::failure,
                     .explain = [&] { return explained(*shipped.failure); },
                     .has_frames = false});
}

std::vector<chain::ShownValue> CanisterRun::scopes(const Invocation& invocation) const {
    std::vector<chain::ShownValue> writes;
    for (const Written& write : m_stable_writes) {
        if (write.contract == invocation.contract && !write.is_undone)
            writes.push_back(write.value);
    }
    std::vector<chain::ShownValue> prints;
    prints.reserve(m_prints.size());
    for (const Written& line : m_prints) {
        prints.push_back({fmt::format("[{}]", prints.size()),
                          fmt::format("{}: {}", line.contract, line.value.text)});
    }
    std::vector<chain::ShownValue> scopes{group_of("Storage", std::move(writes)),
                                          group_of("Events", std::move(prints)),
                                          group_of("Message", m_facts)};
    scopes[1].is_list = true;
    return scopes;
}

}  // namespace costprof::debug
