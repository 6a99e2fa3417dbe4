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
    /// Runs it again under higher, finite limits. Set if a budget ran out; valid during the
    /// sink's call only.
    std::function<FoundCost()> find_cost;
};

/// Where a chain reports to.
struct Sink {
    std::function<void(ProfiledCall&)> profiled;
    /// A warning that cannot wait for a profile, since there may be none.
    std::function<void(const std::string&)> warn;
    /// Called now and then during a long run, with the instructions spent so far.
    std::function<void(uint64_t)> progress;
};

}  // namespace costprof::record
