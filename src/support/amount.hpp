#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace costprof {

/// A whole number as people type it: `20000000`, `20,000,000`, `20_000_000`, `20M`, `1.5k` or
/// `40MiB`. Nothing for text that has another reading, such as the decimal comma of `1,5`.
std::optional<uint64_t> parse_amount(std::string_view text);

}  // namespace costprof
