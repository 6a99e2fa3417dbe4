#pragma once

#include <memory>
#include <optional>

#include "icp/state/code.hpp"

namespace costprof::icp {

/// A module's bytes with their hash.
record::Code hashed_module(std::shared_ptr<const Bytes> bytes, std::filesystem::path file);

/// Validates a module as a replica does, and throws an `InputError` that names its file.
/// Without `interface`, the Candid types come from the module's metadata.
std::shared_ptr<const Code> load_code(const record::Code& source,
                                      const std::optional<Interface>& interface = std::nullopt);

}  // namespace costprof::icp
