// The executor starts the handlers, and does the rare work for them, such as host calls and traps.

#include "engine/machine.hpp"

#include <algorithm>
#include <utility>

#include "engine/bulk.hpp"
#include "engine/counting/context_tree.hpp"
#include "engine/handlers/handlers.hpp"
#include "engine/mapping.hpp"
#include "engine/translate/locals.hpp"

namespace costprof::engine {
namespace {

/// A value stack. Each thread keeps its old stacks and reuses them.
class Stack {
public:
    explicit Stack(size_t cells) {
        if (!spare().empty()) {
            m_mapping = std::move(spare().back());
            spare().pop_back();
        }
        if (m_mapping && m_mapping->size() >= cells * sizeof(Cell)) return;
        m_mapping = Mapping::reserve(cells * sizeof(Cell), Mapping::Access::write);
        if (!m_mapping) throw std::bad_alloc();
    }
    ~Stack() { spare().push_back(std::move(m_mapping)); }
    Stack(const Stack&) = delete;
    Stack& operator=(const Stack&) = delete;

    [[nodiscard]] Cell* base() const { return reinterpret_cast<Cell*>(m_mapping->data()); }

private:
    static std::vector<std::unique_ptr<Mapping>>& spare() {
        thread_local std::vector<std::unique_ptr<Mapping>> mappings;
        return mappings;
    }

    std::unique_ptr<Mapping> m_mapping;
};

/// One `Machine::call` in progress.
struct Activation {
    Activation(const Schedule& limits, const Placement& where, Activation*& innermost)
        : schedule(limits),
          placement(where),
          stack(limits.max_stack_cells + size_t{Header::size} * (limits.max_call_depth + 2) +
                spare_cells),
          outer(std::exchange(innermost, this)),
          nesting(outer != nullptr ? outer->nesting + 1 : 0),
          m_innermost(innermost) {}
    ~Activation() { m_innermost = outer; }
    Activation(const Activation&) = delete;
    Activation& operator=(const Activation&) = delete;

    /// Calls `visit(context, op, frame)` from the innermost frame outwards.
    template <typename Visit>
    void walk(Visit visit, size_t most_frames = SIZE_MAX) const {
        const Op* op = core.op;
        const Cell* frame = core.registers.frame;
        for (const Cell* counters = core.registers.counters;
             counters != nullptr && most_frames-- > 0;) {
            visit(Context::of(counters), op, frame);
            op = std::bit_cast<const Op*>(frame[Header::call]);
            counters = std::bit_cast<const Cell*>(frame[Header::counters]);
            frame = std::bit_cast<const Cell*>(frame[Header::frame]);
        }
    }

    /// Whether `cells` fit above `top`, in the current frame. Headers do not count.
    [[nodiscard]] bool fits(Slot top, uint64_t cells) const {
        const Cell* frame = core.registers.frame;
        const uint64_t frames = schedule.max_call_depth - frame[Header::depth_left] + 1;
        return frame + top - stack.base() - frames * Header::size + cells <=
               schedule.max_stack_cells;
    }

    /// Extra space for the first call's arguments and results, which no stack check covers.
    static constexpr size_t spare_cells = 4096;

    const Schedule& schedule;
    const Placement& placement;
    Stack stack;
    Core core;
    Activation* outer;
    uint32_t nesting;
    /// Whether the frame stopped at a charge that it could not pay.
    bool unpaid = false;

private:
    Activation*& m_innermost;
};

record::StackFrame describe(const Context& context, const Op* op, const Cell* frame) {
    return {context.node, context.body->offset_of(op),
            context.body->offset_of(std::bit_cast<const Op*>(frame[Header::last_branch]))};
}

FrameState frame_state(const Context& context, const Op* op, const Cell* frame) {
    const wasm::Module& module = context.program->module();
    const Locals locals(module.type_of(context.function),
                        wasm::InstructionReader(module, context.function).locals());
    FrameState state{context.function, context.body->offset_of(op)};
    for (uint32_t index = 0; index < locals.count(); ++index) {
        state.locals.push_back(frame[locals[index].slot]);
    }
    return state;
}

std::vector<Cell> operands_at(const Core& core) {
    const Body& body = *Context::of(core.registers.counters).body;
    const record::CodeOffset offset = body.offset_of(core.op);
    for (auto index = core.op - body.ops.data(); index >= 0; --index) {
        const Op& op = body.ops[index];
        if (body.offset_of(&op) != offset) break;
        if (op.run != control_handlers.stop_point) continue;
        const Cell* first = core.registers.frame + op.x;
        return {first, first + op.counter};
    }
    return {};
}

}  // namespace

class Executor {
public:
    Executor(Machine& machine, record::Record* record)
        : m_machine(machine), m_record(record), m_tree(record) {}

    Outcome call(const Function& function, std::span<const Cell> arguments,
                 const Placement& placement) {
        // More than the 100 nested calls that Soroban allows, and well within the native stack.
        constexpr uint32_t max_nesting = 250;
        Outcome outcome{.results = {arguments.begin(), arguments.end()}};
        const uint32_t result_cells = cell_count(function.type->results);
        outcome.results.resize(std::max<size_t>(arguments.size(), result_cells));
        if (m_innermost != nullptr && m_innermost->nesting == max_nesting) {
            outcome.trap = Trap::stack_overflow;
        } else if (function.host != nullptr) {
            outcome.trap = (*function.host)(m_machine, outcome.results);
        } else {
            activate(function, placement, outcome);
        }
        if (outcome.trap != Trap::none && outcome.stack.empty()) outcome.stack = freeze();
        outcome.results.resize(outcome.trap == Trap::none ? result_cells : 0);
        if (m_innermost == nullptr) m_tree.publish();
        return outcome;
    }

    [[nodiscard]] record::StackFrame position() const {
        if (m_innermost == nullptr) return {};
        const Core& core = m_innermost->core;
        return describe(Context::of(core.registers.counters), core.op, core.registers.frame);
    }

    [[nodiscard]] std::vector<record::StackFrame> freeze() const {
        std::vector<record::StackFrame> frames;
        for (const Activation* call = m_innermost; call != nullptr; call = call->outer) {
            call->walk([&](const Context& context, const Op* op, const Cell* frame) {
                frames.push_back(describe(context, op, frame));
            });
            for (record::NodeId id = call->placement.parent; is_native(id);
                 id = m_record->node(id).parent) {
                frames.push_back({id});
            }
        }
        std::ranges::reverse(frames);
        return frames;
    }

    [[nodiscard]] PausedCall paused_call(size_t most_frames) const {
        PausedCall paused{.operands = operands_at(m_innermost->core)};
        m_innermost->walk(
            [&](const Context& context, const Op* op, const Cell* frame) {
                paused.frames.push_back(frame_state(context, op, frame));
            },
            most_frames);
        std::ranges::reverse(paused.frames);
        const Instance& instance = *m_innermost->core.instance;
        for (const Global* global : instance.globals()) paused.globals.push_back(global->value[0]);
        if (instance.memory() != nullptr) paused.memory = instance.memory()->bytes();
        return paused;
    }

    FuelCounter fuel;
    std::function<bool()> keep_going;
    Inspector inspector;

private:
    [[nodiscard]] bool is_native(record::NodeId id) const {
        return m_record != nullptr && id != record::root_node &&
               m_record->node(id).kind != record::NodeKind::function;
    }

    /// `outcome.results` hold the arguments.
    void activate(const Function& function, const Placement& placement, Outcome& outcome) {
        Instance& instance = *function.instance;
        Link& link = m_tree.entry(function, placement);
        Activation call(instance.program()->schedule(), placement, m_innermost);
        const uint32_t arguments = cell_count(function.type->params);
        if (uint64_t{arguments} + link.frame_size - Header::size > call.schedule.max_stack_cells) {
            outcome.trap = Trap::stack_overflow;
            return;
        }

        Cell* base = call.stack.base();
        std::copy_n(outcome.results.begin(), arguments, base);
        // The first frame returns to a dummy call, which leaves the results at the stack's base.
        const std::array<Op, 2> caller{Op{}, Op{control_handlers.finish}};
        Cell* frame = base + arguments;
        frame[Header::call] = std::bit_cast<Cell>(caller.data());
        frame[Header::frame] = std::bit_cast<Cell>(base);
        frame[Header::counters] = 0;
        frame[Header::depth_left] = call.schedule.max_call_depth;
        frame[Header::last_branch] = 0;
        call.core = {.instance = &instance,
                     .globals = instance.globals().data(),
                     .stack_limit = base + call.schedule.max_stack_cells,
                     .reserve = &fuel.reserve(),
                     .recent_links = m_tree.recent_links(),
                     .stepping = inspector.stepping,
                     .max_call_depth = call.schedule.max_call_depth,
                     .registers = {.frame = frame, .counters = link.counters, .core = &call.core}};
        ++link.calls;

        run(call, link.cost != 0 ? link.entry - 1 : link.entry);
        if (call.core.exit == Exit::finished) {
            std::copy_n(base, outcome.results.size(), outcome.results.begin());
            const Op* last = call.core.last_return;
            const bool is_intact =
                !link.callee->body->has_tail_calls && last->run != control_handlers.return_many;
            outcome.exit = is_intact ? describe(*link.callee, last, frame)
                                     : record::StackFrame{link.callee->node};
            return;
        }
        outcome.trap = call.core.trap;
        if (inspector.at_trap) inspector.at_trap(outcome.trap);
        outcome.stack = freeze();
        call.walk([&](Context& context, const Op* op, const Cell* /*frame*/) {
            ++context.tally
                  .cuts[{context.body->flow_node_of(op), !std::exchange(call.unpaid, false)}];
        });
    }

    void run(Activation& call, const Op* op) {
        Core& core = call.core;
        const Memory* memory = core.instance->memory();
        while (op != nullptr) {
            if (memory != nullptr) {
                core.registers.memory = memory->bytes().data();
                core.registers.memory_size = memory->bytes().size();
            }
            core.registers.fuel = fuel.slice();
            run_handlers(op, core);
            fuel.set_slice(core.registers.fuel);
            op = handle_exit(call);
        }
    }

    /// Returns the operation to resume at, or null if the call has ended.
    const Op* handle_exit(Activation& call) {
        Core& core = call.core;
        switch (core.exit) {
            case Exit::finished:
            case Exit::trapped:
                return nullptr;
            case Exit::charge:
                core.trap = charge(call);
                break;
            case Exit::call:
                return call_own(call);
            case Exit::call_foreign:
                core.trap = call_foreign(call);
                break;
            case Exit::instruction:
                core.trap = run_bulk_instruction(*core.op, core.registers, *core.instance, fuel);
                break;
            case Exit::stop_point:
                if (inspector.at_stop_point) core.trap = inspector.at_stop_point();
                break;
        }
        return core.trap == Trap::none ? core.op + 1 : nullptr;
    }

    Trap charge(Activation& call) {
        const Op& op = *call.core.op;
        call.unpaid = true;
        if (fuel.until_poll() < op.cost) {
            fuel.polled();
            if (keep_going && !keep_going()) return Trap::interrupted;
        }
        if (call.schedule.billing == Schedule::Billing::regions && fuel.remaining() < op.cost) {
            return Trap::out_of_fuel;
        }
        call.unpaid = false;
        fuel.consume(op.cost);
        return op.y != 0 && fuel.remaining() < 0 ? Trap::out_of_fuel : Trap::none;
    }

    const Op* call_own(Activation& call) {
        Core& core = call.core;
        Registers& r = core.registers;
        const Op* op = core.op;
        const uint32_t frame_size = core.instance->program()->body(core.callee->index).frame_size;
        if ((r.frame[Header::depth_left] == 0 && !is_tail_call(*op)) ||
            !call.fits(op->x, frame_size - Header::size)) {
            core.trap = Trap::stack_overflow;
            return nullptr;
        }
        const Op* next = enter_call(op, r, m_tree.link(r.counters, *op, *core.callee));
        fuel.set_slice(r.fuel);
        return next;
    }

    Trap call_foreign(Activation& call) {
        Registers& r = call.core.registers;
        const Op& op = *call.core.op;
        const Function& callee = *call.core.callee;
        const uint32_t arguments = cell_count(callee.type->params);
        const uint32_t results = cell_count(callee.type->results);
        const std::span cells(r.frame + op.x - arguments, std::max(arguments, results));
        if (r.frame[Header::depth_left] == 0 || !call.fits(op.x, cells.size())) {
            return Trap::stack_overflow;
        }
        const Trap trap = callee.host != nullptr ? (*callee.host)(m_machine, cells)
                                                 : call_other_instance(call, cells, arguments);
        if (results == 1 && !is_tail_call(op)) r.frame[op.out] = r.accumulator = cells[0];
        return trap;
    }

    Trap call_other_instance(const Activation& from, std::span<Cell> cells, uint32_t arguments) {
        const record::StackFrame here = position();
        const Outcome outcome =
            call(*from.core.callee, cells.first(arguments),
                 {here.node, here.offset, from.placement.contract, from.placement.cpu_per_fuel});
        std::ranges::copy(outcome.results, cells.begin());
        return outcome.trap;
    }

    Machine& m_machine;
    record::Record* m_record;
    ContextTree m_tree;
    Activation* m_innermost = nullptr;
};

Machine::Machine(record::Record* record) : m_executor(std::make_unique<Executor>(*this, record)) {}

Machine::~Machine() = default;

Outcome Machine::call(const Function& function, std::span<const Cell> arguments,
                      const Placement& placement) {
    return m_executor->call(function, arguments, placement);
}

int64_t Machine::fuel() const {
    return m_executor->fuel.remaining();
}

void Machine::set_fuel(int64_t fuel) {
    m_executor->fuel.set_remaining(fuel);
}

record::StackFrame Machine::position() const {
    return m_executor->position();
}

std::vector<record::StackFrame> Machine::freeze() const {
    return m_executor->freeze();
}

void Machine::set_inspector(Inspector inspector) {
    m_executor->inspector = std::move(inspector);
}

PausedCall Machine::paused_call(size_t most_frames) const {
    return m_executor->paused_call(most_frames);
}

void Machine::set_poll(std::function<bool()> keep_going) {
    m_executor->keep_going = std::move(keep_going);
}

}  // namespace costprof::engine
