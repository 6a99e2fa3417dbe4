#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "support/bytes.hpp"

namespace costprof::soroban {

using Hash = std::array<uint8_t, 32>;

Hash sha256(ByteView bytes);
/// 64 hex digits; `what` names them in the error.
Hash parse_hash(std::string_view hex, std::string_view what);

/// Appends an integer as XDR writes it.
template <typename Integer>
void append_xdr(Bytes& xdr, Integer number) {
    for (size_t byte = sizeof(number); byte-- > 0;) {
        xdr.push_back(static_cast<uint8_t>(number >> (8 * byte)));
    }
}

}  // namespace costprof::soroban
