#pragma once

#include "support/bytes.hpp"

namespace costprof::soroban {

/// What a release build of this module would upload. The host charges for custom sections, so debug
/// sections, names and the linker's notes go, and so do the spec entries that
/// `stellar contract build` shakes out. Code offsets stay as they are, and a module that has
/// nothing to lose keeps its bytes and its hash. Throws `InputError` for a malformed module.
Bytes as_released(ByteView module);

/// An `ScMetaEntry` in XDR.
Bytes meta_entry(std::string_view key, std::string_view value);

}  // namespace costprof::soroban
