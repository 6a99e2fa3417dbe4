#pragma once

// A minimal Rust tokenizer, for finding what is at a line and column.

#include <cstdint>
#include <limits>
#include <string_view>
#include <vector>

namespace costprof::diagnose {

struct Token {
    std::string_view text;
    uint32_t line = 0;
    /// In bytes, from 1, as DWARF counts.
    uint32_t column = 0;
    /// Token indices: of the enclosing bracket and, for a bracket, of its matching one.
    size_t parent = std::numeric_limits<size_t>::max();
    size_t partner = std::numeric_limits<size_t>::max();
};

/// A file's tokens, without its comments. Any text is accepted, and must outlive this.
class Tokens {
public:
    /// No token. Like every index past the end, it gives a token with empty text.
    static constexpr size_t none = std::numeric_limits<size_t>::max();

    explicit Tokens(std::string_view source);

    [[nodiscard]] size_t size() const { return m_tokens.size(); }
    [[nodiscard]] const Token& operator[](size_t i) const {
        return i < m_tokens.size() ? m_tokens[i] : m_nothing;
    }
    [[nodiscard]] std::string_view text(size_t i) const { return (*this)[i].text; }
    /// The token that starts exactly there, or `none`.
    [[nodiscard]] size_t at(uint32_t line, uint32_t column) const;
    /// The next token inside the same brackets.
    [[nodiscard]] size_t after(size_t i) const;
    /// Whether the token's brackets, or the file, end here.
    [[nodiscard]] bool ends_group(size_t i) const;
    /// The first token with that text from `i` on, inside the same brackets and statement.
    [[nodiscard]] size_t next_in_statement(size_t i, std::string_view wanted) const;
    /// A name, a keyword or a number.
    [[nodiscard]] bool is_word(size_t i) const;

private:
    std::vector<Token> m_tokens;
    Token m_nothing;
};

}  // namespace costprof::diagnose
