#pragma once

// Views that cross to Rust and back.

#include <string_view>

#include "bridge/shim/shim.hpp"
#include "support/bytes.hpp"

namespace costprof::soroban::host {

template <typename Range>
auto slice(const Range& items) {
    return shim::Slice<typename Range::value_type>{items.data(), items.size()};
}

inline std::string_view view(shim::Slice<char> text) {
    return {text.data, text.size};
}

inline ByteView view(shim::Slice<uint8_t> bytes) {
    return {bytes.data, bytes.size};
}

}  // namespace costprof::soroban::host
