#pragma once

#include <string>

#include "support/bytes.hpp"

namespace costprof::soroban {

/// A `LedgerKey` for a message: "persistent entry Balance(GABC...) of CDEF...".
std::string describe_key(ByteView key);

}  // namespace costprof::soroban
