#pragma once

// Converts to and from the types of the hosts' C boundary.

#include <optional>
#include <string_view>

#include "bridge/shim.hpp"
#include "soroban/xdr/host_error.hpp"
#include "support/bytes.hpp"

namespace costprof::soroban::host {

template <typename Range>
auto slice(const Range& items) {
    return shim::Slice<typename Range::value_type>{items.data(), items.size()};
}

inline std::string_view view(shim::Text text) {
    return {text.data, text.size};
}

inline ByteView view(shim::Slice<uint8_t> bytes) {
    return {bytes.data, bytes.size};
}

inline std::optional<HostError> error_of(shim::Ending ending) {
    if (!ending.failed) return std::nullopt;
    return HostError{static_cast<ErrorType>(ending.error_type), ending.error_code};
}

}  // namespace costprof::soroban::host
