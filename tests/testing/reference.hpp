#pragma once

// Runs cases on `build/reference`, which `make reference` builds: the stock host on the stock
// interpreter. A test that uses this links `costprof_soroban_host`.

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "soroban/host/run.hpp"

namespace costprof::testing {

struct ReferenceOutcome : soroban::Outcome {
    /// As the stock host prints it; `error` is not set.
    std::string printed_error;
};

/// One process runs them all. `changes` has only entries whose content or lifetime differs from
/// the snapshot's, and there are no diagnostics. Throws if a case cannot be run.
std::vector<ReferenceOutcome> run_reference(std::span<const std::filesystem::path> case_folders);
std::vector<ReferenceOutcome> run_reference(std::span<const soroban::Case> cases);
ReferenceOutcome run_reference(const soroban::Case& run);

struct ReferenceSeconds {
    /// The host's entry point alone, its modules being translated already.
    double invoke = 0;
    double with_translation = 0;
};

/// The build that `make bench` makes, which is the only one to time.
std::filesystem::path optimised_reference();

/// The best of `repeat` runs, timed inside the process.
ReferenceSeconds time_reference(const std::filesystem::path& case_folder, int repeat);

/// A line for each of totals, result, error, events and ledger changes that is not the same.
/// The order of changes does not count.
std::string differences(const soroban::Outcome& ours, const ReferenceOutcome& reference);

}  // namespace costprof::testing
