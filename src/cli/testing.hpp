#pragma once

#include "build/build.hpp"
#include "cli/request.hpp"
#include "suite/tests.hpp"

namespace costprof::cli {

void announce_built(const build::Built& built, FILE* stream);

/// The tests print to `stream`.
suite::Request suite_request(const Request& request, FILE* stream);

/// The `test` command.
ExitStatus profile_tests(const Request& request);
ExitStatus profile_benchmarks(const Request& request);

/// Cargo runs this program in place of the compiler, with the compiler's command.
[[noreturn]] void become_compiler(const std::vector<std::string>& command);

}  // namespace costprof::cli
