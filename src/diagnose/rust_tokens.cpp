#include "diagnose/rust_tokens.hpp"

#include <algorithm>
#include <string>

#include "diagnose/words.hpp"

namespace costprof::diagnose {
namespace {

bool is_word_character(char c) {
    return (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' ||
           static_cast<unsigned char>(c) >= 0x80;
}

size_t word_length(std::string_view text) {
    return std::find_if_not(text.begin(), text.end(), is_word_character) - text.begin();
}

/// The length of the white space or comment that the text starts with.
size_t blank_length(std::string_view text) {
    if (text.starts_with("//")) return std::min(text.find('\n'), text.size());
    if (!text.starts_with("/*")) return std::min(text.find_first_not_of(" \t\r\n"), text.size());
    size_t length = 2;
    for (size_t depth = 1; depth > 0 && length < text.size(); ++length) {
        const std::string_view pair = text.substr(length, 2);
        if (pair != "/*" && pair != "*/") continue;
        depth = pair == "/*" ? depth + 1 : depth - 1;
        ++length;
    }
    return length;
}

size_t quoted_length(std::string_view text) {
    size_t end = 1;
    while (end < text.size() && text[end] != text[0]) end += text[end] == '\\' ? 2 : 1;
    return std::min(end + 1, text.size());
}

/// A word, or the raw string of which it is the prefix.
size_t word_or_raw_string_length(std::string_view text) {
    const size_t word = word_length(text);
    const size_t quote = text.find_first_not_of('#', word);
    const bool raw = is_one_of(text.substr(0, word), {"r", "br", "cr"});
    if (!raw || quote == std::string_view::npos || text[quote] != '"') return word;
    const std::string closing = '"' + std::string(quote - word, '#');
    const size_t end = text.find(closing, quote + 1);
    return end == std::string_view::npos ? text.size() : end + closing.size();
}

size_t token_length(std::string_view text) {
    if (is_word_character(text[0])) return word_or_raw_string_length(text);
    if (text[0] == '"') return quoted_length(text);
    if (text[0] == '\'') {
        const size_t end = 1 + word_length(text.substr(1));
        const bool lifetime = end > 1 && text.substr(end, 1) != "'";
        return lifetime ? end : quoted_length(text);
    }
    if (is_one_of(text.substr(0, 3), {"<<=", ">>=", "..="})) return 3;
    return is_one_of(text.substr(0, 2),
                     {"::", "->", "=>", "..", "==", "!=", "<=", ">=", "&&", "||",
                      "<<", ">>", "+=", "-=", "*=", "/=", "%=", "^=", "&=", "|="})
               ? 2
               : 1;
}

}  // namespace

Tokens::Tokens(std::string_view source) {
    uint32_t line = 1;
    size_t line_begin = 0;
    size_t open = none;
    for (size_t at = 0; at < source.size();) {
        const std::string_view rest = source.substr(at);
        const size_t blank = blank_length(rest);
        const size_t length = blank != 0 ? blank : token_length(rest);
        if (blank == 0) {
            Token token{rest.substr(0, length), line, static_cast<uint32_t>(at - line_begin + 1),
                        open};
            if (is_one_of(token.text, {"(", "[", "{"})) {
                open = m_tokens.size();
            } else if (is_one_of(token.text, {")", "]", "}"}) && open != none) {
                token.partner = open;
                m_tokens[open].partner = m_tokens.size();
                open = token.parent = m_tokens[open].parent;
            }
            m_tokens.push_back(token);
        }
        for (const size_t end = at + length; at < end; ++at) {
            if (source[at] != '\n') continue;
            ++line;
            line_begin = at + 1;
        }
    }
}

size_t Tokens::at(uint32_t line, uint32_t column) const {
    const auto found = std::find_if(m_tokens.begin(), m_tokens.end(), [&](const Token& token) {
        return token.line == line && token.column == column;
    });
    return found == m_tokens.end() ? none : static_cast<size_t>(found - m_tokens.begin());
}

size_t Tokens::after(size_t i) const {
    if (i >= size()) return size();
    if (!is_one_of(text(i), {"(", "[", "{"})) return i + 1;
    return m_tokens[i].partner == none ? size() : m_tokens[i].partner + 1;
}

bool Tokens::ends_group(size_t i) const {
    return i >= size() || is_one_of(text(i), {")", "]", "}"});
}

size_t Tokens::next_in_statement(size_t i, std::string_view wanted) const {
    for (; !ends_group(i); i = after(i)) {
        if (text(i) == wanted) return i;
        if (text(i) == ";") break;
    }
    return none;
}

bool Tokens::is_word(size_t i) const {
    return !text(i).empty() && is_word_character(text(i)[0]);
}

}  // namespace costprof::diagnose
