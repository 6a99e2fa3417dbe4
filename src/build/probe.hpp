#pragma once

// Puts bridge/probe into a project's tests, with no edit to the project. Cargo runs this program in
// place of the compiler, and it hands the compiler an edited copy of `soroban-env-host`.

#include <filesystem>
#include <string>
#include <vector>

#include "support/process.hpp"

namespace costprof::build {

/// Adds what a Cargo command needs for that. `program` is this one, and the copies go in `folder`.
void add_probe(Command& cargo, const std::filesystem::path& program,
               const std::filesystem::path& folder);

/// Whether Cargo started this program in place of the compiler.
bool is_compiler_wrapper(const std::vector<std::string>& arguments);

/// Takes the compiler's command, and gives the one to run instead. Throws `InputError` for a
/// release of the host that the probe does not fit.
std::vector<std::string> wrapped_compiler_command(std::vector<std::string> words);

}  // namespace costprof::build
