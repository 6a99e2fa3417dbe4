#pragma once

#include <string>
#include <vector>

#include "cli/request.hpp"

namespace costprof::cli {

/// Throws `InputError` if a file that the request writes cannot be written, is one that it or the
/// plan reads, or is also another flag's. `outputs` are those of `--output`, with their names
/// filled in. A snapshot or a baseline may be saved over the one that the run starts from.
void check_outputs(const Request& request, const scenario::Plan& plan,
                   const std::vector<std::string>& outputs);

}  // namespace costprof::cli
