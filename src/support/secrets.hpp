#pragma once

// Keeps Stellar's secret keys and seed phrases out of messages. They are known by their shape,
// since a mistyped one gives away nearly as much.

#include <span>
#include <string>
#include <string_view>

namespace costprof {

/// Whether the whole text is shaped like either.
bool looks_like_secret(std::string_view text);

/// Hides each secret key, and each seed phrase that stands in quotes.
std::string without_secrets(std::string_view text);

/// Throws `InputError` if a seed phrase was typed without quotes, and so became many words. Any
/// other error about those words would quote them.
void refuse_unquoted_phrase(std::span<const std::string> words);

}  // namespace costprof
