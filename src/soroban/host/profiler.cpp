#include "soroban/host/profiler.hpp"

#include <algorithm>

#include "soroban/host/authorisations.hpp"
#include "soroban/host/entry_table.hpp"
#include "soroban/host/host_scope.hpp"
#include "soroban/host/slices.hpp"
#include "soroban/host/val.hpp"
#include "soroban/spec/show.hpp"

namespace costprof::soroban::host {
namespace {

using record::NodeId;
using record::NodeKind;
using FrameKind = hosts::FrameKind;

constexpr uint64_t host_calls_per_progress = 1 << 14;

bool is_contract_frame(FrameKind kind) {
    return kind == FrameKind::wasm || kind == FrameKind::asset;
}

void add_held_memory(std::vector<HeldMemory>& held_memory, NodeId node, const Reading& reading) {
    for (const auto& [type, cost] : reading.charges)
        held_memory.push_back({node, type, cost.memory});
}

}  // namespace

Profiler::Profiler(const ParsedCase& parsed, const Names& names, const ProfileOptions& options,
                   const chain::Session& session, record::Record& record)
    : m_parsed(parsed),
      m_session(session),
      m_observer(options.observer),
      m_alignment(options.alignment),
      m_record(record),
      m_limits(parsed.limits()),
      m_cpu_per_fuel(parsed.run.config.cpu_costs.front().constant),
      m_machine(&record),
      m_costs(m_limits),
      m_directory(parsed.run.ledger, names, record),
      m_transaction(parsed, record),
      m_call_tree(record),
      m_frames(1) {
    top().payer = top().own_payer = m_transaction.whole();
    m_machine.set_poll(
        [this] { return HostScope::guarded(false, [this] { return keep_going(); }); });
    if (options.trace) m_call_log.emplace(record);
    if (options.history != nullptr) m_history.emplace(*options.history, record);
}

bool Profiler::keep_going() {
    if (m_session.on_progress) {
        const uint64_t left = static_cast<uint64_t>(m_machine.fuel()) * m_cpu_per_fuel;
        m_session.progress(m_limits.cpu - std::min(left, m_limits.cpu));
    }
    return !m_session.stopped();
}

void Profiler::begin(const hosts::Meter* meter) {
    m_costs.open(*meter);
}

void Profiler::end() {
    settle();
}

void Profiler::stage(hosts::Stage stage, size_t slot) {
    settle();
    m_transaction.begin(stage, slot);
}

NodeId Profiler::payer_of(std::string_view cost_type) {
    return top().payer == m_transaction.whole() ? m_transaction.payer(cost_type) : top().payer;
}

/// Gives all that was charged since the last boundary to the payer.
void Profiler::settle() {
    close_unused_instantiation();
    if (top().payer == m_transaction.whole()) {
        m_costs.give([this](std::string_view type) { return payer_of(type); }, m_costs.read());
    } else {
        m_costs.give(top().payer, m_costs.read());
    }
}

NodeId Profiler::count_call(NodeKind kind, std::string_view name, record::ContractId contract) {
    const NodeId node =
        m_record.native_child(top().place.node, kind, name, contract, top().place.offset);
    ++m_record.node(node).calls;
    return node;
}

size_t Profiler::HostSiteHash::operator()(const HostSite& site) const {
    return std::hash<const char*>()(site.function) ^ (size_t{site.node} << 20) ^ site.offset;
}

NodeId Profiler::count_host_call(std::string_view function) {
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): a static name's address is its key
    const HostSite site{top().place.node, top().place.offset, function.data()};
    const auto [known, is_new] = m_host_nodes.try_emplace(site);
    if (is_new) return known->second = count_call(NodeKind::host, function, top().contract);
    ++m_record.node(known->second).calls;
    return known->second;
}

// Instances and their memory.

void Profiler::instantiating() {
    close_unused_instantiation();
    const Reading& before = m_costs.read();
    m_instantiation = Instantiation{before, m_costs.totals().cpu};
}

void Profiler::instantiated(const shim::Module& module, bool succeeded) {
    m_instantiation->readings.push_back(m_costs.read());
    m_instantiation->module = module.loaded;
    m_instantiation->succeeded = succeeded;
}

/// No frame followed: the instance failed, or the host made it only to check the module.
void Profiler::close_unused_instantiation() {
    if (!m_instantiation) return;
    const auto module = m_instantiation->module;
    if (!m_instantiation->succeeded) m_instantiation->readings.push_back(m_costs.read());
    close_instantiation(module ? m_directory.module_name(*module) : "", top().contract,
                        top().held_memory);
}

NodeId Profiler::close_instantiation(const std::string& name, record::ContractId contract,
                                     std::vector<HeldMemory>& held_memory) {
    const Instantiation closed = *std::exchange(m_instantiation, std::nullopt);
    const NodeId node = count_call(NodeKind::overhead,
                                   name.empty() ? "instantiate" : "instantiate " + name, contract);
    const auto own_part = [&](std::string_view type) {
        return m_record.part(node, instantiation_part(type));
    };
    m_costs.give(
        [&](std::string_view type) { return is_parsing(type) ? own_part(type) : payer_of(type); },
        closed.before);
    for (size_t index = 0; index < closed.readings.size(); ++index) {
        const Reading& reading = closed.readings[index];
        if (index == closed.memory_reading) {
            const NodeId memory = m_record.part(node, parts::linear_memory);
            m_costs.give(memory, reading);
            add_held_memory(held_memory, memory, reading);
        } else {
            m_costs.give(own_part, reading);
        }
    }
    if (!closed.succeeded) top().culprit = node;
    return node;
}

void Profiler::growing() {
    if (m_instantiation) {
        m_instantiation->readings.push_back(m_costs.read());
        return;
    }
    settle();
    top().place = m_machine.position();
}

void Profiler::grew(uint64_t bytes, bool possible, bool allowed) {
    const Reading& reading = m_costs.read();
    if (!allowed) {
        const uint64_t left = m_limits.memory - std::min(m_limits.memory, m_costs.held_memory());
        m_refused = {.bytes = bytes, .left = left, .past_own_maximum = !possible};
    }
    if (m_instantiation) {
        if (allowed) m_instantiation->memory_reading = m_instantiation->readings.size();
        m_instantiation->readings.push_back(reading);
        return;
    }
    const NodeId node = count_host_call("memory.grow");
    m_costs.give(node, reading);
    if (allowed) {
        add_held_memory(top().held_memory, node, reading);
    } else {
        top().culprit = node;
    }
}

// The host's frames.

Profiler::Frame Profiler::open_frame(const hosts::Frame& pushed) {
    Frame frame{.kind = pushed.kind,
                .function = std::string(view(pushed.function)),
                .arguments = {pushed.arguments.begin(), pushed.arguments.end()},
                .own_payer = top().payer,
                .place = top().place,
                .began = ++m_time};
    const auto contract = std::to_array(pushed.contract);
    if (pushed.kind == FrameKind::wasm) {
        frame.contract =
            m_directory.contract(contract, m_instantiation.value().module.get(), frame.function);
        frame.cpu_before = m_instantiation.value().cpu_before;
        frame.entry = close_instantiation(m_record.contracts[frame.contract].name, frame.contract,
                                          frame.held_memory);
    } else if (pushed.kind == FrameKind::asset) {
        frame.contract = m_directory.contract(contract, nullptr, frame.function);
        frame.own_payer = count_call(NodeKind::builtin, frame.function, frame.contract);
        frame.place = {.node = frame.own_payer};
        frame.entry = frame.own_payer;
    } else if (pushed.kind != FrameKind::call) {
        const char* name = pushed.kind == FrameKind::upload ? "upload" : "create contract";
        frame.own_payer = count_call(NodeKind::overhead, name, frame.contract);
        m_implied.called(pushed.kind == FrameKind::upload ? "upload_wasm" : "create_contract",
                         {frame.contract, frame.own_payer, frame.began});
    }
    frame.payer = frame.own_payer;
    return frame;
}

bool Profiler::push(const hosts::Frame* pushed) {
    Frame frame = open_frame(*pushed);
    settle();
    bool marked = log_call(record::CallEvent::Kind::call, frame, top().place);
    if (is_contract_frame(frame.kind)) {
        const bool is_asset = frame.kind == FrameKind::asset;
        m_implied.entered({frame.contract, frame.entry, frame.began},
                          is_asset ? std::string_view(frame.function) : "", frame.arguments);
        marked |=
            m_call_tree.enter({frame.contract, frame.function, frame.arguments.size(), frame.entry,
                               is_asset ? m_costs.totals().cpu : frame.cpu_before},
                              m_marks);
    }
    if (marked) frame.mark = m_marks++;
    m_frames.push_back(std::move(frame));
    if (m_history) m_history->enter_frame();
    if (top().kind == FrameKind::create) ask_deployer();
    return marked;
}

bool Profiler::pop(hosts::Ending ending) {
    const std::optional<HostError> error = error_of(ending);
    settle();
    record::StackFrame at = top().exit.value_or(record::StackFrame{});
    if (const auto twin =
            m_call_log && top().invocation ? top().invocation->twin_trap() : std::nullopt) {
        at = {m_record.site({at.node, at.offset}, *twin)};
    }
    bool marked =
        is_contract_frame(top().kind) && m_call_tree.leave(error, m_costs.totals().cpu, m_marks);
    if (!error) {
        recover();
        marked |= log_call(record::CallEvent::Kind::returned, top(), at);
        m_marks += marked ? 1 : 0;
    } else {
        m_storage.roll_back(top().began);
        log_call(record::CallEvent::Kind::failed, top(), at, error->text());
        marked = note_error(error);
    }
    if (m_history) m_history->leave_frame(error.has_value());
    m_costs.expect_refund(std::move(top().held_memory));
    if (auto& caller = m_frames[m_frames.size() - 2].invocation) {
        caller->inputs.called(top().contract, std::move(top().function));
    }
    m_frames.pop_back();
    return marked;
}

bool Profiler::log_call(record::CallEvent::Kind kind, const Frame& frame, record::StackFrame at,
                        std::string_view text) {
    if (!m_call_log || !is_contract_frame(frame.kind)) return false;
    const NodeKind place = m_record.node(at.node).kind;
    const bool in_wasm = place == NodeKind::function || place == NodeKind::site;
    return m_call_log->add({.kind = kind,
                            .contract = frame.contract,
                            .function = frame.function,
                            .text = std::string(text),
                            .node = in_wasm ? at.node : record::root_node,
                            .offset = at.offset,
                            .cost_so_far = m_costs.totals()},
                           m_marks, frame.arguments.size());
}

// Wasm, and the host functions that it calls.

engine::Placement Profiler::calling(const engine::Instance& instance,
                                    std::span<const engine::Cell> arguments) {
    settle();
    Frame& frame = top();
    InvocationLog& log = frame.invocation.emplace(instance, arguments, frame.arguments);
    record::Position caller{frame.place.node, frame.place.offset};
    const uint32_t index = frame.invocation_number = m_invocations++;
    frame.instance = &instance;
    if (m_alignment != nullptr && m_alignment->invocations.at(index).entry != record::root_node) {
        caller = {log.align(*m_alignment, index, caller, m_record)};
    }
    const engine::Placement placement{caller.node, caller.offset, frame.contract, m_cpu_per_fuel};
    if (m_history) {
        log.follow_handles();
        m_history->begin_invocation(log.handles());
        m_history->cross_boundary(m_costs.spent());
    }
    if (m_observer) m_observer->before_invocation({frame.function, arguments, placement, instance});
    return placement;
}

void Profiler::note_stack_use(const Frame& frame) {
    const wasm::Module& module = frame.instance->module();
    const auto pointer = module.stack_pointer();
    if (!pointer) return;
    const uint64_t initial = module.globals[*pointer].initial.bits[0];
    uint64_t& used = m_record.codes[m_record.contracts[frame.contract].code].stack_used;
    used = std::max(used, initial - std::min(initial, frame.instance->global(*pointer).lowest));
}

void Profiler::returned(engine::Outcome& outcome) {
    Frame& frame = top();
    note_stack_use(frame);
    frame.place = m_frames[m_frames.size() - 2].place;
    frame.invocation->returned(outcome.trap);
    if (m_history) m_history->cross_boundary(m_costs.spent());
    if (m_observer) m_observer->after_invocation(outcome);
    if (outcome.trap == engine::Trap::none) {
        frame.exit = outcome.exit;
        if (frame.changed_instance && !val::is_error(outcome.results.front())) {
            frame.payer = count_call(NodeKind::overhead, "save instance storage", frame.contract);
        }
        return;
    }
    if (!outcome.stack.empty()) frame.exit = outcome.stack.back();
    if (outcome.trap == engine::Trap::host) return;
    if (frame.culprit) append_native(outcome.stack, *frame.culprit);
    raise({.stack = std::move(outcome.stack), .trap = outcome.trap});
}

chain::HostCall Profiler::host_call(const ImportCall& call) {
    return {call.function, call.import, call.arguments, top().contract, m_machine, m_record};
}

void Profiler::entering_host(const ImportCall& call) {
    top().place = m_machine.position();
    if (const auto twin = top().invocation->entering_host(call.function)) {
        top().place = {m_record.site({top().place.node, top().place.offset}, *twin)};
    }
    top().payer = count_host_call(call.function);
    m_arguments = call.arguments;
    if (m_host_calls < record::Record::max_host_calls)
        m_record.host_calls.push_back({top().payer, top().invocation_number});
    if (++m_host_calls % host_calls_per_progress == 0) keep_going();
    if (m_history) m_history->cross_boundary(m_costs.spent());
    if (m_observer) m_observer->before_host_call(host_call(call));
}

void Profiler::left_host(const ImportCall& call, std::optional<engine::Cell> result) {
    m_arguments = {};
    settle();
    end_authorisation(!result);
    top().invocation->left_host(call.function, call.arguments, result);
    if (m_history) m_history->cross_boundary(m_costs.spent());
    if (m_observer) {
        const auto values = result ? std::span(&*result, 1) : std::span<engine::Cell>();
        m_observer->after_host_call(host_call(call), {values, !result});
    }
    if (result) {
        recover();
    } else if (!m_failures.unwinding()) {
        raise_here();
    }
    top().payer = top().own_payer;
    top().culprit.reset();
}

// The host functions that the asset contract calls.

void Profiler::enter(hosts::Text function) {
    m_function = view(function);
    if (top().kind == FrameKind::asset && top().host_depth++ == 0) {
        settle();
        top().payer = count_host_call(m_function);
        top().culprit.reset();
    }
    m_implied.called(m_function, now());
    if (m_function.starts_with("create_") && m_function != "create_asset_contract") ask_deployer();
    // An upgrade emits a system event.
    if (m_function == "contract_event" || m_function.starts_with("update_current_contract")) {
        m_call_tree.emit(top().contract, top().payer);
        if (m_history) m_history->emit(top().contract);
    }
}

bool Profiler::leave(bool failed) {
    if (m_history) m_history->end_function(failed);
    if (top().invocation) return top().invocation->needs_handle();
    if (top().kind != FrameKind::asset || --top().host_depth > 0) return false;
    settle();
    end_authorisation(failed);
    if (failed && !top().culprit) top().culprit = top().payer;
    top().payer = top().own_payer;
    return false;
}

/// The host may call other host functions first, so the last result is the one that Wasm gets.
void Profiler::result(uint32_t handle) {
    top().invocation->got_handle(handle);
}

void Profiler::storage(const hosts::StorageUse* use) {
    if (use->kind == hosts::UseKind::grant)
        return m_auth.granted({top().contract, top().payer, use->list});
    if (use->kind == hosts::UseKind::address) {
        if (m_function.starts_with("require_auth")) ask_authorisation(*use);
        return m_implied.asked_about(view(use->key), m_function, now());
    }
    using Use = record::StorageAccess::Kind;
    const auto kind = static_cast<Use>(use->kind);
    if (view(use->area) == "instance" && (kind == Use::write || kind == Use::remove)) {
        top().changed_instance = true;
    }
    const bool has_small_key =
        top().invocation && !m_arguments.empty() && !val::is_object(m_arguments[0]);
    const size_t access = m_storage.add(
        *use, m_function, has_small_key ? std::optional(m_arguments[0]) : std::nullopt, now());
    if (m_history) {
        const HistoryLog::WasmCall call{top().invocation_number, m_arguments};
        m_history->store(*use, top().contract, top().invocation ? &call : nullptr);
    }
    if (!top().invocation) return;
    top().invocation->inputs.uses_key(access);
    if (m_host_calls == m_record.host_calls.size())
        m_record.host_calls.back().access = static_cast<uint32_t>(access);
}

void Profiler::finishing(const hosts::Objects* objects) {
    settle();
    m_transaction.begin_encoding();
    m_key_uses = m_storage.uses(*objects, m_directory.names());
    for (const KeyUse& use : m_key_uses) m_record.storage.push_back(use.access);
    m_implied.read_arguments(*objects);
    m_auth.read_lists(*objects);
    m_failures.read_values({m_parsed, m_record, m_directory.names(), *objects}, m_observer);
    if (m_history) m_history->read_objects(*objects);
}

FeePayers Profiler::finish(const Invoked& invoked) {
    const Outcome& outcome = invoked.outcome;
    if (outcome.error) {
        if (!m_failures.unwinding()) raise_here();
        m_failures.pass(outcome.error, std::nullopt);
    }
    const Names& names = m_directory.names();
    const Diagnostics diagnostics(invoked, names);
    m_costs.close(m_record);
    m_record.totals = outcome.totals;
    const auto caught = m_failures.explain_caught(diagnostics, m_record);
    if (outcome.error) m_failures.explain(*outcome.error, m_costs.passed(), diagnostics, m_record);
    if (m_history) m_history->finish(m_parsed, diagnostics, names, caught);
    if (m_call_log) m_call_log->add_texts(diagnostics);
    diagnostics.add_emitted(m_record.facts);
    if (outcome.result) m_record.facts.result = show_result(*outcome.result, names);
    m_call_tree.add_texts(diagnostics, m_directory);
    describe_authorisations(m_parsed.transaction, m_auth, diagnostics, names, m_record);
    describe_entries(m_parsed, outcome, m_directory, m_record);
    m_transaction.name_decoded_entries();
    return {find_entry_uses(m_parsed, outcome, m_record, m_key_uses, m_implied),
            m_call_tree.emitters()};
}

}  // namespace costprof::soroban::host
