#pragma once

// The commands that run a call, and the one that shows a saved run as they would.

#include "cli/request.hpp"
#include "record/facts.hpp"
#include "soroban/replay/replay.hpp"

namespace costprof::cli {

struct PlannedRun {
    /// With what the environment and a project add.
    scenario::Flags flags;
    scenario::Plan plan;
    record::Platform platform = record::Platform::soroban;
    /// Whether the functions are to be listed instead.
    bool wants_help = false;
};

PlannedRun plan_run(const Request& request);
soroban::Replay plan_replay(const Request& request);

ExitStatus profile_call(const Request& request);
ExitStatus replay_transaction(const Request& request);
ExitStatus report_saved(const Request& request);

}  // namespace costprof::cli
