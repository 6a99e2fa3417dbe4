#pragma once

// `replay --wasm ID=FILE`: a local build runs in place of a contract's code.

#include <memory>
#include <string>
#include <vector>

#include "soroban/replay/input.hpp"
#include "soroban/spec/local_module.hpp"

namespace costprof::soroban {

struct ReplacingModule {
    std::string name;
    /// A strkey.
    std::string contract;
    std::shared_ptr<const LocalModule> module;
};

/// An id may be an alias. A module without one is for the contract that the transaction calls.
std::vector<ReplacingModule> load_replacing_modules(const Replay& request,
                                                    const ReplayInput& input);

uint32_t protocol_needed(const std::vector<ReplacingModule>& modules);

/// Uploads the module, points the instance at it, and mends the footprint unless it will be found
/// afresh anyway.
void replace_code(ReplayInput& input, const ReplacingModule& replacing, bool resimulates);

}  // namespace costprof::soroban
