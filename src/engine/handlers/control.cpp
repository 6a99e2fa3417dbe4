// Jumps, calls, returns and charges, and the code that enters and leaves the handlers.

#include "engine/bulk.hpp"
#include "engine/handlers/steps.hpp"

namespace costprof::engine {
namespace control {
namespace {

using enum Source;

COSTPROF_STEP const Op* unreachable_step(const Op* op, Registers& r) {
    return raise(op, r, Trap::unreachable);
}

template <Exit exit>
COSTPROF_STEP const Op* ask_executor(const Op* op, Registers& r) {
    return leave(op, r, exit);
}

COSTPROF_STEP const Op* charge(const Op* op, Registers& r) {
    return arrive(op + 1, op->cost, r);
}

COSTPROF_STEP const Op* check(const Op* op, Registers& r) {
    return *r.core->reserve < 0 ? leave(op, r, Exit::charge) : op + 1;
}

COSTPROF_STEP const Op* stop_point(const Op* op, Registers& r) {
    const auto* point = std::bit_cast<const StopPoint*>(op->y);
    if (Stepping* stepping = r.core->stepping) {
        const uint32_t depth =
            r.core->max_call_depth - static_cast<uint32_t>(r.frame[Header::depth_left]);
        const uint64_t tick = ++stepping->ticks;
        stepping->passage(tick) = {point, depth, stepping->invocation};
        if (tick >= stepping->alarm || depth < stepping->depth_limit)
            return leave(op, r, Exit::stop_point);
    }
    return point->is_armed ? leave(op, r, Exit::stop_point) : op + 1;
}

template <Source x>
COSTPROF_STEP const Op* table(const Op* op, Registers& r) {
    r.frame[Header::last_branch] = std::bit_cast<Cell>(op);
    return counted_jump(op + 1 + std::min(operand<x>(op->x, r), op->y), r);
}

COSTPROF_STEP const Op* begin(Cell* frame, Registers& r, Link& link) {
    frame[Header::last_branch] = 0;
    r.frame = frame;
    r.counters = link.counters;
    ++link.calls;
    return arrive(link.entry, link.cost, r);
}

COSTPROF_STEP const Op* push_frame(const Op* op, Registers& r, Link& link) {
    Cell* frame = r.frame + op->x;
    frame[Header::depth_left] = r.frame[Header::depth_left] - 1;
    frame[Header::call] = std::bit_cast<Cell>(op);
    frame[Header::frame] = std::bit_cast<Cell>(r.frame);
    frame[Header::counters] = std::bit_cast<Cell>(r.counters);
    return begin(frame, r, link);
}

COSTPROF_STEP const Op* replace_frame(const Op* op, Registers& r, Link& link) {
    const uint64_t arguments = op[1].counter;
    std::array<Cell, Header::size> header{};
    std::memcpy(header.data(), r.frame, sizeof header);
    std::memmove(r.frame + op->out, r.frame + op->x - arguments, arguments * sizeof(Cell));
    Cell* frame = r.frame + op->out + arguments;
    std::memcpy(frame, header.data(), sizeof header);
    return begin(frame, r, link);
}

template <bool is_tail>
COSTPROF_STEP const Op* call_through(const Op* op, Registers& r, Link& link) {
    if (r.frame + op->x + link.frame_size > r.core->stack_limit || r.frame[Header::depth_left] == 0)
        [[unlikely]] {
        r.core->callee = &r.core->instance->function(link.function);
        return leave(op, r, Exit::call);
    }
    return is_tail ? replace_frame(op, r, link) : push_frame(op, r, link);
}

template <Exit exit>
COSTPROF_STEP const Op* ask_for_call(const Op* op, Registers& r) {
    r.core->callee = &r.core->instance->function(static_cast<uint32_t>(op->y));
    return leave(op, r, exit);
}

template <bool is_tail>
COSTPROF_STEP const Op* call(const Op* op, Registers& r) {
    auto* link = std::bit_cast<Link*>(r.counters[op->counter]);
    if (link == nullptr) [[unlikely]] {
        return ask_for_call<Exit::call>(op, r);
    }
    return call_through<is_tail>(op, r, *link);
}

template <bool is_tail>
COSTPROF_STEP const Op* call_indirect(const Op* op, Registers& r) {
    const std::vector<Cell>& elements = r.core->instance->table(op->cost).elements;
    const Cell index = r.frame[op->x];
    if (index >= elements.size()) return raise(op, r, Trap::table_out_of_bounds);
    const auto* callee = std::bit_cast<const Function*>(elements[index]);
    if (callee == nullptr) return raise(op, r, Trap::indirect_call_to_null);

    // A link is made only after this call site checked the callee's type, so skip the check.
    const Cell* site = r.counters + op->counter;
    Link* link = r.core->recent_links[recent_link_index(site, callee->index)];
    const bool is_own = callee->instance == r.core->instance && callee->host == nullptr;
    if (is_own && link != nullptr && link->site == site && link->function == callee->index)
        [[likely]] {
        return call_through<is_tail>(op, r, *link);
    }
    if (*callee->type != *std::bit_cast<const wasm::FunctionType*>(op->y)) {
        return raise(op, r, Trap::bad_signature);
    }
    r.core->callee = callee;
    return leave(op, r, is_own ? Exit::call : Exit::call_foreign);
}

/// Returns the call operation that created the frame.
COSTPROF_STEP const Op* pop_frame(const Op* op, Registers& r) {
    r.core->last_return = op;
    const Cell* frame = r.frame;
    r.frame = std::bit_cast<Cell*>(frame[Header::frame]);
    r.counters = std::bit_cast<Cell*>(frame[Header::counters]);
    return std::bit_cast<const Op*>(frame[Header::call]);
}

COSTPROF_STEP const Op* return_nothing(const Op* op, Registers& r) {
    return pop_frame(op, r) + 1;
}

template <Source y>
COSTPROF_STEP const Op* return_one(const Op* op, Registers& r) {
    const Cell result = operand<y>(op->y, r);
    return produce(pop_frame(op, r), r, result);
}

COSTPROF_STEP const Op* return_many(const Op* op, Registers& r) {
    Cell* frame = r.frame;
    const Op* call = pop_frame(op, r);
    std::memmove(frame + op->out, frame + op->x, op->y * sizeof(Cell));
    return call + 1;
}

/// The fast path. In any unusual case it falls through to the next operation, which hands the
/// instruction to the executor.
template <bool is_copy>
COSTPROF_STEP const Op* bulk(const Op* op, Registers& r) {
    const Cell to = r.frame[op->x];
    const Cell from = r.frame[op->x + 1];
    const Cell size = r.frame[op->x + 2];
    if (size > INT32_MAX || !in_range(to, size, r.memory_size) ||
        (is_copy && !in_range(from, size, r.memory_size))) {
        return op + 1;
    }
    const uint32_t cost = op->cost == 0 ? 0 : static_cast<uint32_t>(size) / op->cost;
    if (cost >= r.fuel) return op + 1;
    r.fuel -= cost;
    r.counters[op->counter] += cost;
    if (is_copy) {
        std::memmove(r.memory + to, r.memory + from, size);
    } else {
        std::memset(r.memory + to, static_cast<uint8_t>(from), size);
    }
    return op + 2;
}

constexpr ControlHandlers all{
    .unreachable = handler<unreachable_step>,
    .charge = handler<charge>,
    .check = handler<check>,
    .jump = handler<jump>,
    .counted_jump = handler<counted_jump>,
    .table = {handler<table<slot>>, handler<table<accumulator>>},
    .call = handler<call<false>>,
    .call_indirect = handler<call_indirect<false>>,
    .call_import = handler<ask_for_call<Exit::call_foreign>>,
    .tail_call = handler<call<true>>,
    .tail_call_indirect = handler<call_indirect<true>>,
    .return_nothing = handler<return_nothing>,
    .return_one = {handler<return_one<slot>>, handler<return_one<accumulator>>,
                   handler<return_one<constant>>},
    .return_many = handler<return_many>,
    .memory_copy = handler<bulk<true>>,
    .memory_fill = handler<bulk<false>>,
    .instruction = handler<ask_executor<Exit::instruction>>,
    .stop_point = handler<stop_point>,
    .finish = handler<ask_executor<Exit::finished>>,
};

}  // namespace
}  // namespace control

const ControlHandlers control_handlers = control::all;

#ifdef COSTPROF_THREADED

void run_handlers(const Op* op, Core& core) {
    const Registers& r = core.registers;
    op->run(op, r.frame, r.counters, r.fuel, &core, r.memory, r.memory_size, r.accumulator);
}

#else

void run_handlers(const Op* op, Core& core) {
    while (op != &halt) op = op->run(op, core.registers);
}

#endif

bool is_tail_call(const Op& op) {
    return op.run == control_handlers.tail_call || op.run == control_handlers.tail_call_indirect;
}

const Op* enter_call(const Op* op, Registers& r, Link& link) {
    return is_tail_call(*op) ? control::replace_frame(op, r, link)
                             : control::push_frame(op, r, link);
}

}  // namespace costprof::engine
