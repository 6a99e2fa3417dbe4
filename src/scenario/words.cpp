#include "scenario/words.hpp"

#include "support/error.hpp"
#include "support/text.hpp"

namespace costprof::scenario {
namespace {

constexpr std::string_view blanks = " \t\r\n";

/// The length of the quoted run that `text` starts with, both quotes included.
size_t quoted_length(std::string_view text) {
    const char quote = text.front();
    for (size_t at = 1; at < text.size(); ++at) {
        if (text[at] == quote) return at + 1;
        if (text[at] == '\\' && quote == '"') ++at;
    }
    throw InputError("a {} quote is opened and never closed; close it", quote);
}

size_t bracketed_length(std::string_view text) {
    size_t depth = 0;
    for (size_t at = 0; at < text.size();) {
        const char letter = text[at];
        at += letter == '"' ? quoted_length(text.substr(at)) : 1;
        if (letter == '[' || letter == '{') ++depth;
        if ((letter == ']' || letter == '}') && --depth == 0) return at;
    }
    throw InputError("a {} is opened and never closed; close it", text.front());
}

void append_quoted(std::string& word, std::string_view quoted) {
    const bool has_escapes = quoted.front() == '"';
    for (size_t at = 1; at + 1 < quoted.size(); ++at) {
        const char next = quoted[at + 1];
        if (has_escapes && quoted[at] == '\\' && (next == '"' || next == '\\')) ++at;
        word += quoted[at];
    }
}

std::string take_word(std::string_view& text) {
    std::string word;
    while (!text.empty() && blanks.find(text.front()) == std::string_view::npos) {
        const char letter = text.front();
        size_t length = 1;
        if (letter == '"' || letter == '\'') {
            length = quoted_length(text);
            append_quoted(word, text.substr(0, length));
        } else if ((letter == '[' || letter == '{') && (word.empty() || word.ends_with('='))) {
            length = bracketed_length(text);
            word += text.substr(0, length);
        } else {
            if (letter == '\\' && text.size() > 1) length = 2;
            word += text[length - 1];
        }
        text.remove_prefix(length);
    }
    return word;
}

}  // namespace

std::vector<std::string> split_words(std::string_view text) {
    std::vector<std::string> words;
    for (size_t start = 0; (start = text.find_first_not_of(blanks)) != std::string_view::npos;) {
        text.remove_prefix(start);
        words.push_back(take_word(text));
    }
    return words;
}

Call call_named(std::string_view name) {
    Call call;
    const size_t dot = name.rfind('.');
    if (dot != std::string_view::npos) call.contract = name.substr(0, dot);
    call.function = name.substr(dot == std::string_view::npos ? 0 : dot + 1);
    if (call.function.empty() || dot == 0) {
        throw InputError("'{}' names no function; write FUNCTION or CONTRACT.FUNCTION",
                         printable(name));
    }
    return call;
}

}  // namespace costprof::scenario
