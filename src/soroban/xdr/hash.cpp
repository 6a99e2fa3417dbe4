#include "soroban/xdr/hash.hpp"

#include <algorithm>

#include "soroban/xdr/bridge.hpp"

namespace costprof::soroban {

Hash sha256(ByteView bytes) {
    return formats::sha256(to_rust(bytes));
}

Hash parse_hash(std::string_view hex, std::string_view what) {
    const auto bytes = from_hex(trim(hex));
    Hash hash{};
    if (!bytes || bytes->size() != hash.size()) {
        throw InputError("{} must be 32 bytes, written as 64 hex digits", what);
    }
    std::ranges::copy(*bytes, hash.begin());
    return hash;
}

}  // namespace costprof::soroban
