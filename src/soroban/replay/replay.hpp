#pragma once

// Runs a transaction under its own declarations, or simulates it first.

#include <filesystem>
#include <string>
#include <vector>

#include "chain/chain.hpp"

namespace costprof::soroban {

struct Replay {
    /// A saved case, or else a transaction: a file, `-` or a hash.
    std::filesystem::path case_folder;
    std::string transaction;
    /// With an `id`, a module runs in place of that contract's code.
    std::vector<scenario::ModuleFile> modules;
    bool resimulate = false;
    scenario::Options options;
};

chain::ProfiledCall replay(const Replay& request, const chain::Session& session);

}  // namespace costprof::soroban
