#pragma once

// The engine is compiled twice: as it ships, and in the namespace `plain` with the dispatch loop.

#include <cstdint>
#include <memory>
#include <vector>

#include "wasm/module.hpp"

namespace costprof {

enum class Billing : uint8_t { by_segment, as_soroban };
/// All that the calls left: results, traps and their places, fuel, state, and each cost.
using Observed = std::vector<uint64_t>;

namespace engine {
/// Calls the module's first functions, each with that much fuel.
Observed observe(const std::shared_ptr<const wasm::Module>& module, Billing billing, int64_t fuel);
}  // namespace engine

#ifndef COSTPROF_PORTABLE_DISPATCH
namespace plain {
Observed observe(const std::shared_ptr<const wasm::Module>& module, Billing billing, int64_t fuel);
}
#endif

}  // namespace costprof
