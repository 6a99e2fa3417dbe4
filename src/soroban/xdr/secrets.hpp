#pragma once

// Secret keys and seed phrases, which the Stellar CLI takes for an account. Only the address that
// follows from one is kept.

#include <optional>
#include <string>
#include <string_view>

namespace costprof::soroban {

/// Nothing if the text is not shaped like a secret. Throws, without quoting it, if it is no valid
/// one.
std::optional<std::string> account_of_secret(std::string_view text);

}  // namespace costprof::soroban
