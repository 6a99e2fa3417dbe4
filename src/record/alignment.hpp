#pragma once

// Where a call's debug twins were at each of its host calls. A run that is given this keeps apart
// the host calls that the optimiser merged, each with its exact cost.

#include <vector>

#include "record/record.hpp"

namespace costprof::record {

struct Alignment {
    struct Invocation {
        /// The twin's entry function; the root if the contract has no twin.
        NodeId entry = root_node;
        std::vector<Position> host_calls;
        /// Where the twin returned or trapped; the root if it was cut or a host call failed.
        Position exit;
    };

    /// The twins' nodes and nothing else. The run's record starts as a copy of it.
    Record twins;
    /// Each time that the host called a Wasm contract, in order.
    std::vector<Invocation> invocations;
};

}  // namespace costprof::record
