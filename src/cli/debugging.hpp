#pragma once

#include "cli/request.hpp"

namespace costprof::cli {

/// The `debug` command.
ExitStatus serve_debugger();

}  // namespace costprof::cli
