#pragma once

// Keeps Stellar's secret keys and seed phrases out of messages. They are known by their shape,
// since a mistyped one gives away nearly as much.

#include <string>
#include <string_view>

namespace costprof {

/// Whether the whole text is shaped like either.
bool looks_like_secret(std::string_view text);

/// Hides each secret key, and each seed phrase that stands in quotes.
std::string without_secrets(std::string_view text);

}  // namespace costprof
