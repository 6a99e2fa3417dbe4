#pragma once

// What the command calls.

#include <filesystem>
#include <string>

#include "record/sink.hpp"
#include "scenario/plan.hpp"
#include "support/bytes.hpp"

namespace costprof::soroban {

constexpr uint64_t default_ledger_time = 1'767'225'600;  // 2026-01-01
constexpr uint32_t default_ledger_sequence = 60'000'000;
constexpr const char* default_network_passphrase = "Public Global Stellar Network ; September 2015";

/// Sets the scene and profiles the calls that the plan marks.
void run_plan(const scenario::Plan& plan, const record::Sink& sink);

/// The target's functions with their signatures and docs, or one function's, for `-- --help`.
std::string describe_target(const scenario::Plan& plan, const std::string& function);

/// "transfer(from: Address, to: Address, amount: i128)" for each function of a module's spec.
std::vector<std::string> function_signatures(ByteView module);

struct Replay {
    /// A saved case, or else a transaction: a file, `-` or a hash.
    std::filesystem::path case_folder;
    std::string transaction;
    /// With an `id`, a module runs in place of that contract's code.
    std::vector<scenario::ModuleFile> modules;
    bool resimulate = false;
    scenario::Options options;
};

void replay(const Replay& request, const record::Sink& sink);

}  // namespace costprof::soroban
