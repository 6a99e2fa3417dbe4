#pragma once

#include <string>
#include <vector>

#include "cli/request.hpp"

namespace costprof::cli {

/// Throws `InputError`. The program's own name is not among the arguments.
Request parse_command_line(const std::vector<std::string>& arguments);

}  // namespace costprof::cli
