// Handlers that run two adjacent operations with one dispatch. Both operations stay in place, so a
// jump may land on the second, and either may trap.

#include "engine/handlers/pair_tables/tables.hpp"

namespace costprof::engine {

#ifdef COSTPROF_THREADED

void pair_handlers(std::span<Op> ops, Slot first_operand) {
    using namespace pairs;
    for (size_t i = 0; i + 1 < ops.size(); ++i) {
        const size_t first = firsts.index_of(ops[i].run);
        if (first == firsts.count) continue;
        const size_t second = seconds.index_of(ops[i + 1].run);
        if (second == seconds.count) continue;
        // `firsts` starts with `producers`, and `seconds` with `consumers`.
        if (first >= producers.count) {
            ops[i].run = no_result[first - producers.count][second];
        } else if (second < consumers.count && ops[i].out >= first_operand) {
            ops[i].run = passed_result[first][second];
        } else {
            ops[i].run = stored_result[first][second];
        }
    }
}

#else

void pair_handlers(std::span<Op> /*ops*/, Slot /*first_operand*/) {}

#endif

}  // namespace costprof::engine
