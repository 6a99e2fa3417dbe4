#pragma once

// Every command and flag, as a table: its help, and where its value goes.

#include <functional>
#include <string>
#include <vector>

#include "cli/request.hpp"
#include "cli/usage.hpp"

namespace costprof::cli {

constexpr const char* soroban_group = "Soroban";
constexpr const char* network_group = "Stellar's network";
constexpr const char* icp_group = "Internet Computer";

struct Flag {
    FlagUsage usage;
    /// Called for each time that it is given; a switch gets "true" or what follows its `=`.
    /// Throws `InputError`.
    std::function<void(const std::string&)> take;
    bool repeatable = false;
};

struct CommandFlags {
    Task task = Task::profile;
    std::string name;
    std::string description;
    std::vector<Flag> flags;
};

/// The main command comes first. The flags write into `request`.
std::vector<CommandFlags> all_commands(Request& request);

}  // namespace costprof::cli
