#pragma once

// Costs summed by function, line and contract. A total counts a stack once, also where recursion
// puts the same function or line on it twice. Rows come in the order of their first stack.

#include <map>
#include <string>
#include <vector>

#include "profile/metric.hpp"
#include "profile/profile.hpp"

namespace costprof::profile {

/// A function, whether called or inlined. A runaway loop's cost is its function's own.
struct FunctionCost {
    FrameId frame = 0;
    Amounts self;
    Amounts total;
    uint64_t calls = 0;
    std::map<std::string, Cost> by_cost_type;
};

struct LineCost {
    Location at;
    /// The function that it is in.
    FrameId frame = 0;
    /// With the host functions that it called.
    Amounts self;
    /// With the functions and contracts that it called, too.
    Amounts total;
    uint64_t executions = 0;
};

struct ContractCost {
    /// Empty for the work around the contracts.
    std::string name;
    /// With the host functions that it called.
    Amounts self;
    /// With the contracts that it called, too.
    Amounts total;
};

Amounts total_amounts(const Profile& profile);

std::vector<FunctionCost> by_function(const Profile& profile);
std::vector<ContractCost> by_contract(const Profile& profile);
std::vector<LineCost> by_line(const Profile& profile);

/// What `by_line` lacks of the functions that have debug information.
Amounts without_line(const Profile& profile);

}  // namespace costprof::profile
