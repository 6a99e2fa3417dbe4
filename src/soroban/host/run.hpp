#pragma once

// Runs a case through its protocol's host, by the entry point that validators use.

#include "chain/history.hpp"
#include "chain/observer.hpp"
#include "chain/session.hpp"
#include "record/alignment.hpp"
#include "soroban/host/outcome.hpp"
#include "soroban/host/trial.hpp"
#include "soroban/ledger/case.hpp"
#include "soroban/spec/names.hpp"

namespace costprof::soroban {

/// Throws `InputError` if this build does not have that protocol's host.
void require_linked(uint32_t protocol);

/// Runs without counting, as for a set-up step.
Outcome run_case(const Case& run, const StopToken& stop = {});

struct Tried {
    Outcome outcome;
    /// The least that the call needs.
    std::vector<record::FeePart> fee;
};

/// Runs without counting, with the trial's changes.
Tried try_case(const Case& run, host::Trial& trial, const StopToken& stop);

struct ProfileOptions {
    /// Whether to keep the log of calls.
    bool trace = false;
    chain::Observer* observer = nullptr;
    const record::Alignment* alignment = nullptr;
    /// Whether the fee is what the network charges for this very transaction, not the least that
    /// the call needs.
    bool pays_as_declared = false;
    chain::History* history = nullptr;
};

/// Runs and counts. The record is whole: tree, failure, result, events, resources and fee.
Outcome profile_case(const Case& run, const Names& names, const ProfileOptions& options,
                     const chain::Session& session, record::Record& record);

}  // namespace costprof::soroban
