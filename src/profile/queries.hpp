#pragma once

// Costs summed by function, line and contract. A total counts a stack once, also where recursion
// puts the same function or line on it twice. Rows come in the order of their first stack.

#include <map>
#include <string>
#include <vector>

#include "profile/metric.hpp"
#include "profile/profile.hpp"

namespace costprof::profile {

/// A function, whether called or inlined. A runaway loop, or a part, counts as its self cost.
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
    /// Including the host functions that it called and, in the fee, built-in contracts.
    Amounts self;
    /// Also including the functions and contracts that it called.
    Amounts total;
    uint64_t executions = 0;
    /// The part of `self` that may belong to another line.
    Amounts uncertain;
};

struct ContractCost {
    /// Empty for the host's work outside any contract.
    std::string name;
    /// Including the host functions that it called.
    Amounts self;
    /// Also including the contracts that it called.
    Amounts total;
};

Amounts total_amounts(const Profile& profile);

std::vector<FunctionCost> by_function(const Profile& profile);
std::vector<ContractCost> by_contract(const Profile& profile);
std::vector<LineCost> by_line(const Profile& profile);

/// The cost that `by_line` leaves out because it has no line, in functions with debug information.
Amounts without_line(const Profile& profile);

}  // namespace costprof::profile
