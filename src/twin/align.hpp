#pragma once

// Runs each logged invocation on its twin, and notes where the twin makes each host call.

#include <map>
#include <memory>
#include <string>

#include "record/alignment.hpp"
#include "support/stop.hpp"
#include "twin/host_log.hpp"

namespace costprof::twin {

/// The instructions that all twins of one call may run: a few seconds' worth.
constexpr int64_t max_twin_instructions = 4'000'000'000;

using Programs = std::map<record::ContractId, std::shared_ptr<const engine::Program>>;

struct Aligned {
    record::Alignment alignment;
    /// If set, the alignment is of no use: this contract's twin did not follow the shipped run.
    std::optional<record::ContractId> failed;
    /// Where it parted from it; empty if it ran too long or on too many call paths.
    std::string difference;
};

/// `shipped` is the record of the run that was logged.
Aligned align(const HostLog& log, const record::Record& shipped, const Programs& twins,
              const StopToken& stop);

}  // namespace costprof::twin
