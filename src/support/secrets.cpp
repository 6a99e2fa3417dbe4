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

/// A phrase has at least 12 words, of 3 letters or more. One may have been left out.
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

std::string without_secret_keys(std::string_view text) {
    std::string shown;
    while (!text.empty()) {
        const std::string_view word =
            text.substr(0, std::max<size_t>(text.find_first_not_of(base32_letters), 1));
        shown += is_secret_key(word) ? hidden_secret : word;
        text.remove_prefix(word.size());
    }
    return shown;
}

}  // namespace

bool looks_like_secret(std::string_view text) {
    return is_secret_key(trim(text)) || is_seed_phrase(text);
}

std::string without_secrets(std::string_view text) {
    constexpr std::string_view quotes = "'\"";
    std::string shown = without_secret_keys(text);
    for (size_t open = shown.find_first_of(quotes); open != std::string::npos;
         open = shown.find_first_of(quotes, open + 1)) {
        const size_t close = shown.find_first_of(quotes, open + 1);
        if (close != std::string::npos && is_seed_phrase(shown.substr(open + 1, close - open - 1)))
            shown.replace(open + 1, close - open - 1, hidden_secret);
    }
    return shown;
}

}  // namespace costprof
