#include "engine/handlers/pair_tables/tables.hpp"

#ifdef COSTPROF_THREADED

namespace costprof::engine::pairs {

constinit const PairTable<producers.count, seconds.count> stored_result =
    table<true>(producers, seconds);

}  // namespace costprof::engine::pairs

#endif
