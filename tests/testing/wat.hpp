#pragma once

#include <memory>
#include <string_view>

#include "support/bytes.hpp"

namespace costprof::testing {

/// A module from its text, through `wat2wasm`. It is not validated, and `$names` become a name
/// section only if asked. Throws, with the tool's message, if the text does not parse.
Bytes wat(std::string_view text, bool with_names = false);

/// The same, as `wasm::decode` takes it.
inline std::shared_ptr<const Bytes> shared_wat(std::string_view text, bool with_names = false) {
    return std::make_shared<const Bytes>(wat(text, with_names));
}

/// The module with the section that makes it a contract of the oldest linked protocol.
Bytes as_contract(ByteView module);

}  // namespace costprof::testing
