#include "support/secrets.hpp"

#include <algorithm>
#include <cctype>

#include "support/error.hpp"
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

constexpr size_t shortest_phrase = 12;

bool is_phrase_word(std::string_view word) {
    const auto is_letter = [](unsigned char letter) { return std::isalpha(letter) != 0; };
    return word.size() >= 3 && std::ranges::all_of(word, is_letter);
}

/// One word may have been left out.
bool is_seed_phrase(std::string_view text) {
    size_t words = 0;
    for (text = trim(text); !text.empty(); ++words) {
        const std::string_view word = text.substr(0, text.find_first_of(" \t\r\n"));
        if (!is_phrase_word(word)) return false;
        text = trim(text.substr(word.size()));
    }
    return words + 1 >= shortest_phrase;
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

void refuse_unquoted_phrase(std::span<const std::string> words) {
    size_t in_a_row = 0;
    for (const std::string& word : words) {
        // `--to=first second ...` holds the first word too.
        const size_t equals = word.rfind('=');
        if (equals != std::string::npos) in_a_row = 0;
        in_a_row = is_phrase_word(word.substr(equals + 1)) ? in_a_row + 1 : 0;
        if (in_a_row == shortest_phrase) {
            throw InputError(
                "many words in a row look like a seed phrase or a sentence; put them in quotes");
        }
    }
}

}  // namespace costprof
