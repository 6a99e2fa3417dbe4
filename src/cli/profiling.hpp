#pragma once

// The commands that run a call, and the one that shows a saved run as they would.

#include "cli/request.hpp"

namespace costprof::cli {

ExitStatus profile_call(const Request& request);
ExitStatus replay_transaction(const Request& request);
ExitStatus report_saved(const Request& request);

}  // namespace costprof::cli
