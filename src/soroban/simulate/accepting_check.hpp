#pragma once

// Modules whose `__check_auth` accepts anything.

#include <optional>

#include "support/bytes.hpp"

namespace costprof::soroban {

/// Has no other function.
Bytes accepting_account();

/// The module with such a check in place of its own, if it has one. Its other functions keep their
/// indices and offsets; nothing if they cannot.
std::optional<Bytes> with_accepting_check(ByteView module);

}  // namespace costprof::soroban
