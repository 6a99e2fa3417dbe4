#pragma once

#include <optional>

#include "record/facts.hpp"
#include "wasm/module.hpp"

namespace costprof::cli {

/// The chain that a module is for, by its imports; one that imports nothing is told by its custom
/// sections and exports. Nothing if it is for neither.
std::optional<record::Platform> chain_of(const wasm::Module& module);

/// Errors name the file.
std::shared_ptr<const wasm::Module> decode_file(const std::filesystem::path& file);

/// The chain of a file. Throws `InputError`, saying what the module looks like instead.
record::Platform chain_of_file(const std::filesystem::path& file);

}  // namespace costprof::cli
