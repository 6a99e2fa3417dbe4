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
    std::array<uint8_t, sizeof(number)> bytes{};
    for (size_t byte = 0; byte < bytes.size(); ++byte)
        bytes[bytes.size() - 1 - byte] = static_cast<uint8_t>(number >> (8 * byte));
    xdr.insert(xdr.end(), bytes.begin(), bytes.end());
}

}  // namespace costprof::soroban
