#pragma once

// A Soroban call's storage, events and authorisations, after the first `count` of its effects.

#include <string>

#include "chain/history.hpp"
#include "record/record.hpp"

namespace costprof::debug {

chain::ShownValue storage_scope(const chain::History& history, size_t count,
                                const std::string& contract);
chain::ShownValue events_scope(const chain::History& history, size_t count);
/// `record` has those that the transaction gives.
chain::ShownValue authorisations_scope(const chain::History& history, size_t count,
                                       const record::Record& record);

}  // namespace costprof::debug
