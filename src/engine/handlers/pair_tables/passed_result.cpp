#include "engine/handlers/pair_tables/tables.hpp"

#ifdef COSTPROF_THREADED

namespace costprof::engine::pairs {

constinit const PairTable<producers.count, consumers.count> passed_result =
    table<false>(producers, consumers);

}  // namespace costprof::engine::pairs

#endif
