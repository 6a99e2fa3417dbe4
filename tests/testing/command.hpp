#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "support/process.hpp"

namespace costprof::testing {

/// The command with these arguments, in `folder`, and with none of the Stellar CLI's settings.
/// A test program that runs it adds `add_dependencies(NAME_tests soroban-cost-profiler)`.
Command profiler_command(std::vector<std::string> arguments, const std::filesystem::path& folder);

Finished run_profiler(std::vector<std::string> arguments, const std::filesystem::path& folder);

}  // namespace costprof::testing
