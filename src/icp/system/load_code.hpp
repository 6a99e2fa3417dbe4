#pragma once

#include <memory>
#include <optional>

#include "icp/state/code.hpp"

namespace costprof::icp {

Bytes sha256(ByteView bytes);

/// A module's bytes with their hash.
record::Code hashed_module(std::shared_ptr<const Bytes> bytes, std::filesystem::path file);

/// Validates a module as a replica does, and throws an `InputError` that names its file.
/// Without `interface`, the Candid types are the module's own.
std::shared_ptr<const Code> load_code(const record::Code& source,
                                      const std::optional<Interface>& interface = std::nullopt);

/// The same code, run by another program: one with stop points, or its debug twin's.
std::shared_ptr<const Code> with_program(const Code& code,
                                         std::shared_ptr<const engine::Program> program);

/// From the module's metadata, else from what `export_candid!` put in it.
Interface own_interface(const std::shared_ptr<const wasm::Module>& module);

}  // namespace costprof::icp
