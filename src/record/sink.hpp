#pragma once

#include <functional>
#include <string>

#include "record/record.hpp"

namespace costprof::record {

/// A profiled call, handed over as soon as it ends.
struct ProfiledCall {
    /// The scenario's name for it, else the function's.
    std::string name;
    Record record;
    /// Runs the call again under higher, finite limits. Set only if a budget ran out, and valid
    /// only until `Sink::profiled` returns.
    std::function<FoundCost()> find_cost;
};

/// The callbacks through which a chain reports its results.
struct Sink {
    std::function<void(ProfiledCall&)> profiled;
    /// Reports a warning at once, since the run may end without a profile.
    std::function<void(const std::string&)> warn;
    /// Called now and then during a long run, with the instructions spent so far.
    std::function<void(uint64_t)> progress;
};

}  // namespace costprof::record
