// Copies between slots, `select` and globals.

#include "engine/handlers/steps.hpp"

namespace costprof::engine {
namespace moves {
namespace {

using enum Source;

template <Source y, Source x>
COSTPROF_STEP const Op* two(const Op* op, Registers& r) {
    move_step<y>(op, r);
    r.frame[static_cast<Slot>(op->counter)] = operand<x>(static_cast<uint32_t>(op->x), r);
    return op + 1;
}

COSTPROF_STEP const Op* range(const Op* op, Registers& r) {
    std::memmove(r.frame + op->out, r.frame + op->x, op->y * sizeof(Cell));
    return op + 1;
}

COSTPROF_STEP const Op* clear(const Op* op, Registers& r) {
    std::memset(r.frame + op->out, 0, op->y * sizeof(Cell));
    return op + 1;
}

COSTPROF_STEP const Op* choose_vector(const Op* op, Registers& r) {
    const auto chosen = static_cast<Slot>(r.frame[op->x] != 0 ? op->y : op->counter);
    std::memmove(r.frame + op->out, r.frame + chosen, 2 * sizeof(Cell));
    return op + 1;
}

COSTPROF_STEP const Op* global_get(const Op* op, Registers& r) {
    return produce(op, r, r.core->globals[op->y]->value[op->counter]);
}

template <Source x>
COSTPROF_STEP const Op* global_set(const Op* op, Registers& r) {
    Global& global = *r.core->globals[op->y];
    const Cell value = operand<x>(op->x, r);
    global.value[op->counter] = value;
    global.lowest = value < global.lowest ? value : global.lowest;
    return op + 1;
}

template <Source y>
constexpr BySource<> two_from{handler<two<y, slot>>, handler<two<y, accumulator>>,
                              handler<two<y, constant>>};

template <Source x>
constexpr BySource<BySource<>> choose_by{
    {handler<select_step<x, slot, slot>>, nullptr, handler<select_step<x, slot, constant>>},
    {},
    {handler<select_step<x, constant, slot>>, nullptr,
     handler<select_step<x, constant, constant>>}};

constexpr MoveHandlers all{
    .one = {handler<move_step<slot>>, handler<move_step<accumulator>>,
            handler<move_step<constant>>},
    .two = {two_from<slot>, two_from<accumulator>, two_from<constant>},
    .range = handler<range>,
    .clear = handler<clear>,
    .select = {choose_by<slot>, choose_by<accumulator>},
    .select_vector = handler<choose_vector>,
    .global_get = handler<global_get>,
    .global_set = {handler<global_set<slot>>, handler<global_set<accumulator>>},
};

}  // namespace
}  // namespace moves

const MoveHandlers move_handlers = moves::all;

}  // namespace costprof::engine
