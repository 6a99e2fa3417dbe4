#include "support/secrets.hpp"

#include <algorithm>
#include <cctype>

#include "support/text.hpp"

namespace costprof {
namespace {

constexpr std::string_view hidden_secret = "(secret)";
constexpr std::string_view base32_letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567";

bool is_secret_key(std::string_view word) {
    constexpr size_t shortest = 40;
    constexpr size_t longest = 60;
    return word.size() >= shortest && word.size() <= longest && word.starts_with('S') &&
           word.find_first_not_of(base32_letters) == std::string_view::npos;
}

/// A phrase has at least 12 words of 3 to 8 letters. One may have been left out.
bool is_seed_phrase(std::string_view text) {
    constexpr size_t fewest_words = 11;
    size_t words = 0;
    for (text = trim(text); !text.empty(); ++words) {
        const std::string_view word = text.substr(0, text.find_first_of(" \t\r\n"));
        const auto is_letter = [](unsigned char letter) { return std::isalpha(letter) != 0; };
        if (word.size() < 3 || !std::ranges::all_of(word, is_letter)) return false;
        text = trim(text.substr(word.size()));
    }
    return words >= fewest_words;
}

/// Hides each piece that `is_secret`; `end_of` finds where the piece that starts the text ends.
std::string hide_pieces(std::string_view text, auto end_of, bool (*is_secret)(std::string_view)) {
    std::string shown;
    while (!text.empty()) {
        const std::string_view piece = text.substr(0, std::max<size_t>(end_of(text), 1));
        shown += is_secret(piece) ? hidden_secret : piece;
        text.remove_prefix(piece.size());
    }
    return shown;
}

}  // namespace

bool looks_like_secret(std::string_view text) {
    return is_secret_key(trim(text)) || is_seed_phrase(text);
}

std::string without_secrets(std::string_view text) {
    const auto end_of_key = [](std::string_view rest) {
        return rest.find_first_not_of(base32_letters);
    };
    const auto next_quote = [](std::string_view rest) { return rest.find_first_of("'\""); };
    return hide_pieces(hide_pieces(text, end_of_key, is_secret_key), next_quote, is_seed_phrase);
}

}  // namespace costprof
