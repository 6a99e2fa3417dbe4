#pragma once

// Which chain a module is for.

#include <optional>

#include "record/facts.hpp"
#include "wasm/module.hpp"

namespace costprof::api {

/// By its imports, or if it has none, by its custom sections and exports. Nothing if it is for
/// neither chain.
std::optional<record::Platform> platform_of(const wasm::Module& module);

/// Errors name the file.
std::shared_ptr<const wasm::Module> decode_file(const std::filesystem::path& file);

/// Throws `InputError`, saying what the module looks like instead.
record::Platform platform_of_file(const std::filesystem::path& file);

}  // namespace costprof::api
