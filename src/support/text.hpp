#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace costprof {

/// 1234567 becomes "1,234,567".
std::string with_commas(uint64_t number);

std::string_view trim(std::string_view text);
std::string join(std::span<const std::string> parts, std::string_view separator = ", ");

/// "a, b, c and 4 more".
std::string first_few(std::span<const std::string> items, size_t most = 40);

/// "a `u32`", "an `i128`".
std::string with_article(std::string_view type);

void append_utf8(std::string& text, char32_t code_point);

bool is_utf8(std::string_view text);

/// Replaces each byte that is not part of valid UTF-8 with U+FFFD.
std::string valid_utf8(std::string_view text);

/// Makes text safe to show on one line in a terminal or in XML: valid UTF-8, with control
/// characters and direction overrides escaped as `\n` or `\u{1b}`.
std::string printable(std::string_view text);

/// The same for text that is meant to have several lines.
std::string printable_lines(std::string_view text);

/// Quoted, if a shell would not take it as one plain word.
std::string shell_word(const std::string& word);

/// "; did you mean 'transfer'?" for the nearest plausible candidate, else nothing.
std::string suggestion(std::string_view typed, std::span<const std::string> candidates);

}  // namespace costprof
