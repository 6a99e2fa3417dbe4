#include "icp/system/execution.hpp"

#include "icp/system/trace.hpp"

namespace costprof::icp {

/// A twin takes about ten times its module's instructions.
constexpr uint64_t twin_message_limit = 20'000'000'000;

Execution::Execution(Subnet& on, Meter& counted_by, Canister& running, const Message& given)
    : subnet(on),
      meter(counted_by),
      canister(running),
      message(given),
      limit(canister.code->is_twin ? twin_message_limit : meter.instruction_limit(message.context)),
      effects{.available = message.available},
      m_fuel_at_start(static_cast<int64_t>(limit) - static_cast<int64_t>(message.spent_of_limit)) {}

uint64_t Execution::instructions() const {
    return static_cast<uint64_t>(m_fuel_at_start) - static_cast<uint64_t>(meter.machine().fuel());
}

uint64_t Execution::estimated_page_charges() const {
    const PageUse use = canister.page_use();
    // A replica does not track the writes of a message whose changes it discards.
    const uint64_t written = contexts::discarding_changes.has(message.context) ? 0 : use.written;
    return (use.accessed + written) * subnet.prices.touched_page;
}

void Execution::charge_dirty_heap() {
    const engine::Memory* memory = canister.instance->memory();
    const uint64_t price = subnet.prices.dirty_block * (canister.code->is_wasm64() ? 4 : 1);
    if (price == 0 || memory == nullptr || contexts::discarding_changes.has(message.context))
        return;
    meter.charge_at_end(canister, "dirty heap pages", memory->changed_blocks(block_size) * price);
}

void Execution::drop_pending_call() {
    if (pending_call) canister.state.balance += pending_call->cycles;
    pending_call.reset();
}

Effects Execution::run() {
    meter.machine().set_fuel(m_fuel_at_start);
    meter.machine().set_poll([this] {
        const auto& progress = meter.options().progress;
        if (progress) progress(meter.instructions() + instructions());
        return !meter.stopped();
    });
    canister.checkpoint();
    canister.running = this;
    chain::Observer* observer = meter.options().observer;
    if (observer != nullptr) announce(*observer);
    enter();
    canister.running = nullptr;
    if (exception) std::rethrow_exception(exception);
    if (observer != nullptr) observer->after_message(own_failure());
    drop_pending_call();
    charge_dirty_heap();

    const std::optional<Fault>& fault = effects.fault;
    effects.instructions = instructions();
    effects.estimated_page_charges = estimated_page_charges();
    meter.count_message(
        canister, message,
        {.instructions = effects.instructions,
         .limit = limit,
         .exhausted = fault && fault->failure.kind == record::FailureKind::cpu_limit,
         .pages = canister.page_use(),
         .estimated_page_charges = effects.estimated_page_charges});
    if (fault && !fault->logged.empty()) log.add(fault->log_record());
    meter.log(canister, log);

    if (fault || contexts::discarding_changes.has(message.context)) {
        canister.rollback();
    } else {
        ++canister.state.version;
        canister.commit();
    }
    if (fault) return {fault, effects.instructions, effects.estimated_page_charges};
    return std::move(effects);
}

void Execution::announce(chain::Observer& observer) {
    observer.before_message({.method = message.method,
                             .kind = context_name(message.context),
                             .caller = subnet.names.name_of(message.caller),
                             .context = message.call_context,
                             .calling_context = message.calling_context,
                             .contract = meter.contract(canister),
                             .record = meter.record_so_far(),
                             .instance = *canister.instance,
                             .machine = meter.machine()});
}

const record::Failure* Execution::own_failure() const {
    if (effects.fault) return &effects.fault->failure;
    return effects.response && effects.response->failure ? &*effects.response->failure : nullptr;
}

void Execution::enter() {
    if (const auto most = meter.heap_limit(canister, message.context);
        most && canister.heap_size() > *most) {
        effects.fault = faults::heap_limit(canister.heap_size(), *most);
        return;
    }
    const engine::Function* function = nullptr;
    std::vector<engine::Cell> arguments;
    wasm::FunctionType wanted;
    if (message.callback) {
        function = canister.instance->table_function(message.callback->slot);
        if (function == nullptr) {
            effects.fault = faults::no_callback(message.callback->slot);
            return;
        }
        arguments.push_back(message.callback->environment);
        wanted.params = {canister.code->is_wasm64() ? wasm::ValueType::i64 : wasm::ValueType::i32};
    } else {
        function = &canister.instance->function(message.function);
    }
    if (*function->type != wanted) {
        effects.fault = faults::of_engine(engine::Trap::bad_signature, limit);
        return;
    }
    contract = meter.contract(canister);
    record_trap(meter.machine().call(*function, arguments, {.contract = contract}));
}

void Execution::record_trap(engine::Outcome outcome) {
    // If there is a fault, a system call or the heap limiter has already recorded the trap.
    if (outcome.trap == engine::Trap::none || effects.fault) return;
    Fault& fault = effects.fault.emplace(faults::of_engine(outcome.trap, limit));
    if (!fault.logged.empty())
        fault.backtrace = replica_backtrace(*canister.code, outcome.stack, {});
    fault.failure.stack = std::move(outcome.stack);
}

engine::Growth Execution::grow_heap(uint64_t current, uint64_t desired,
                                    std::optional<uint64_t> max) {
    if (desired > max.value_or(desired) ||
        desired > limits::heap_bytes(canister.code->is_wasm64())) {
        return engine::Growth::refuse;
    }
    const record::NodeId node = meter.enter_host("memory.grow");
    const std::optional<uint64_t> most = meter.heap_limit(canister, message.context);
    if (most && desired > *most) {
        effects.fault = faults::heap_limit(desired, *most);
        effects.fault->failure.stack = meter.stack_with(node);
        return engine::Growth::trap;
    }
    meter.charge(node, {.memory = desired - current});
    return engine::Growth::allow;
}

Effects execute(Subnet& subnet, Meter& meter, Canister& canister, const Message& message) {
    trace_start(meter, canister, message);
    Effects effects = Execution(subnet, meter, canister, message).run();
    trace_end(meter, canister, message, effects, subnet.names);
    return effects;
}

}  // namespace costprof::icp
