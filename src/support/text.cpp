#include "support/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <optional>

namespace costprof {
namespace {

constexpr char32_t replacement_character = 0xfffd;

/// Takes one code point off the front; a bad byte gives the replacement character.
char32_t take_code_point(std::string_view& text) {
    const auto lead = static_cast<uint8_t>(text.front());
    text.remove_prefix(1);
    if (lead < 0x80) return lead;
    if (lead < 0xc2 || lead > 0xf4) return replacement_character;
    const size_t following = 1U + (lead >= 0xe0 ? 1U : 0U) + (lead >= 0xf0 ? 1U : 0U);
    if (text.size() < following) return replacement_character;
    char32_t code_point = lead & (0x3fU >> following);
    for (const char next : text.substr(0, following)) {
        if ((next & 0xc0) != 0x80) return replacement_character;
        code_point = code_point << 6 | static_cast<char32_t>(next & 0x3f);
    }
    constexpr std::array<char32_t, 4> smallest{0, 0x80, 0x800, 0x10000};
    if (code_point < smallest[following] || code_point > 0x10ffff || code_point >> 11 == 0x1b) {
        return replacement_character;
    }
    text.remove_prefix(following);
    return code_point;
}

bool is_unprintable(char32_t c) {
    const bool control = c < 0x20 || (c >= 0x7f && c < 0xa0);
    const bool breaks_or_reorders = (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
    return control || breaks_or_reorders || c == 0xfffe || c == 0xffff;
}

std::string escape_unprintable(std::string_view text, std::string_view newline) {
    std::string result;
    result.reserve(text.size());
    while (!text.empty()) {
        const char32_t c = take_code_point(text);
        if (c == '\n') {
            result += newline;
        } else if (c == '\t') {
            result += "\\t";
        } else if (is_unprintable(c)) {
            result += fmt::format("\\u{{{:x}}}", static_cast<uint32_t>(c));
        } else {
            append_utf8(result, c);
        }
    }
    return result;
}

size_t edit_distance(std::string_view from, std::string_view to) {
    std::vector<size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : from) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j < row.size(); ++j) {
            const size_t replaced = diagonal + (letter == to[j - 1] ? 0 : 1);
            diagonal = row[j];
            row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
        }
    }
    return row.back();
}

}  // namespace

std::string with_commas(uint64_t number) {
    std::string digits = std::to_string(number);
    for (size_t at = digits.size(); at > 3; at -= 3) digits.insert(at - 3, 1, ',');
    return digits;
}

std::string_view trim(std::string_view text) {
    constexpr std::string_view space = " \t\r\n";
    text.remove_prefix(std::min(text.find_first_not_of(space), text.size()));
    return text.substr(0, text.find_last_not_of(space) + 1);
}

std::string join(std::span<const std::string> parts, std::string_view separator) {
    std::string joined;
    for (const std::string& part : parts) {
        if (&part != parts.data()) joined += separator;
        joined += part;
    }
    return joined;
}

std::string first_few(std::span<const std::string> items, size_t most) {
    if (items.size() <= most) return join(items);
    return fmt::format("{} and {} more", join(items.first(most)), with_commas(items.size() - most));
}

std::string with_article(std::string_view type) {
    // A type that starts with U is read as "you".
    const bool starts_with_vowel = type.find_first_of("AEIOaeio") == 0;
    return fmt::format("{} `{}`", starts_with_vowel ? "an" : "a", type);
}

void append_utf8(std::string& text, char32_t code_point) {
    if (code_point < 0x80) {
        text += static_cast<char>(code_point);
        return;
    }
    unsigned following = 1U + (code_point >= 0x800 ? 1U : 0U) + (code_point >= 0x10000 ? 1U : 0U);
    text += static_cast<char>(0xff80U >> following | code_point >> (6 * following));
    while (following-- > 0)
        text += static_cast<char>(0x80 | (code_point >> (6 * following) & 0x3f));
}

bool is_utf8(std::string_view text) {
    while (!text.empty()) {
        // A bad byte is taken alone, while a real U+FFFD is three bytes long.
        const size_t before = text.size();
        if (take_code_point(text) == replacement_character && before - text.size() == 1)
            return false;
    }
    return true;
}

std::string valid_utf8(std::string_view text) {
    std::string result;
    result.reserve(text.size());
    while (!text.empty()) append_utf8(result, take_code_point(text));
    return result;
}

std::string printable(std::string_view text) {
    return escape_unprintable(text, "\\n");
}

std::string printable_lines(std::string_view text) {
    return escape_unprintable(text, "\n");
}

std::string shell_word(const std::string& word) {
    const auto is_plain = [](unsigned char letter) {
        return std::isalnum(letter) != 0 ||
               std::string_view("/._-=+:").find(static_cast<char>(letter)) !=
                   std::string_view::npos;
    };
    if (!word.empty() && std::ranges::all_of(word, is_plain)) {
        return word;
    }
    std::string quoted = "'";
    for (const char letter : word) {
        quoted += letter == '\'' ? std::string(R"('\'')") : std::string(1, letter);
    }
    return printable(quoted + "'");
}

std::string suggestion(std::string_view typed, std::span<const std::string> candidates) {
    constexpr size_t longest_name = 200;
    if (typed.size() > longest_name) return {};
    std::optional<std::string_view> nearest;
    size_t nearest_distance = std::max<size_t>(2, typed.size() / 3) + 1;
    for (const std::string& candidate : candidates) {
        const size_t distance = edit_distance(typed, candidate);
        if (distance < nearest_distance) {
            nearest = candidate;
            nearest_distance = distance;
        }
    }
    return nearest ? fmt::format("; did you mean '{}'?", *nearest) : std::string();
}

}  // namespace costprof
