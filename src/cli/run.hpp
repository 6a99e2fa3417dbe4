#pragma once

#include <string>
#include <vector>

#include "cli/request.hpp"

namespace costprof::cli {

/// The whole command. Every error is printed, and none escapes.
ExitStatus run(const std::vector<std::string>& arguments);

}  // namespace costprof::cli
