#include "engine/handlers/pair_tables/tables.hpp"

#ifdef COSTPROF_THREADED

namespace costprof::engine::pairs {

constinit const PairTable<writers.count, seconds.count> no_result = table<true>(writers, seconds);

}  // namespace costprof::engine::pairs

#endif
