// Copies between slots, `select` and globals.

#include "engine/handlers/dispatch.hpp"

namespace costprof::engine {
namespace moves {
namespace {

using enum Source;

template <Source y>
COSTPROF_STEP const Op* one(const Op* op, Registers& r) {
    r.frame[op->out] = operand<y>(op->y, r);
    return op + 1;
}

template <Source y, Source x>
COSTPROF_STEP const Op* two(const Op* op, Registers& r) {
    one<y>(op, r);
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

template <Source x, Source y, Source z>
COSTPROF_STEP const Op* choose(const Op* op, Registers& r) {
    // A mask, since a branch here would be as unpredictable as the program's data.
    const Cell mask = Cell{operand<x>(op->x, r) == 0} - 1;
    return produce(op, r, (operand<y>(op->y, r) & mask) | (operand<z>(op->counter, r) & ~mask));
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
    r.core->globals[op->y]->value[op->counter] = operand<x>(op->x, r);
    return op + 1;
}

template <Source y>
constexpr BySource<> two_from{handler<two<y, slot>>, handler<two<y, accumulator>>,
                              handler<two<y, constant>>};

template <Source x>
constexpr BySource<BySource<>> choose_by{
    {handler<choose<x, slot, slot>>, nullptr, handler<choose<x, slot, constant>>},
    {},
    {handler<choose<x, constant, slot>>, nullptr, handler<choose<x, constant, constant>>}};

constexpr MoveHandlers all{
    .one = {handler<one<slot>>, handler<one<accumulator>>, handler<one<constant>>},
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
