#include "diagnose/rust_expression.hpp"

#include <algorithm>

#include "diagnose/words.hpp"

namespace costprof::diagnose {
namespace {

enum class Precedence : uint8_t { none, comparison, bits, shift, sum, product };

Precedence precedence_of(std::string_view op) {
    if (is_one_of(op, {"*", "/", "%"})) return Precedence::product;
    if (is_one_of(op, {"+", "-"})) return Precedence::sum;
    if (is_one_of(op, {"<<", ">>"})) return Precedence::shift;
    if (is_one_of(op, {"&", "^", "|"})) return Precedence::bits;
    return is_one_of(op, {"==", "!=", "<", ">", "<=", ">="}) ? Precedence::comparison
                                                             : Precedence::none;
}

bool is_prefix(std::string_view text) {
    return is_one_of(text, {"-", "*", "&", "&&", "!", "mut"});
}

size_t end_of_generic_arguments(const Tokens& tokens, size_t i) {
    int depth = 0;
    do {
        const std::string_view text = tokens.text(i);
        if (is_one_of(text, {"<", "<<"})) depth += static_cast<int>(text.size());
        if (is_one_of(text, {">", ">>"})) depth -= static_cast<int>(text.size());
        i = tokens.after(i);
    } while (depth > 0 && !tokens.ends_group(i));
    return i;
}

/// A literal or a constant's name, which the compiler knows not to be zero.
bool is_constant(const Tokens& tokens, size_t first) {
    const size_t next = first + 1;
    if (!tokens.is_word(first) || is_one_of(tokens.text(next), {".", "(", "[", "::"})) return false;
    const std::string_view word = tokens.text(first);
    return (word[0] >= '0' && word[0] <= '9') ||
           std::none_of(word.begin(), word.end(), [](char c) { return c >= 'a' && c <= 'z'; });
}

/// The operators that have the expression's first token in their left operand, innermost first.
std::vector<size_t> leftmost_operators(const Tokens& tokens, size_t first) {
    std::vector<size_t> found;
    Precedence loosest = Precedence::product;
    for (size_t i = end_of_operand(tokens, first);; i = end_of_operand(tokens, i + 1)) {
        const Precedence precedence = precedence_of(tokens.text(i));
        if (precedence == Precedence::none) {
            const bool assigns =
                is_one_of(tokens.text(i), {"+=", "-=", "*=", "/=", "%=", "<<=", ">>="});
            if (assigns) found.push_back(i);
            return found;
        }
        if (precedence > loosest) continue;
        loosest = precedence;
        found.push_back(i);
    }
}

void add_operator(const Tokens& tokens, size_t op, Operations& operations) {
    std::string_view text = tokens.text(op);
    if (precedence_of(text) == Precedence::comparison) operations.compares = true;
    if (precedence_of(text) == Precedence::none) text.remove_suffix(1);
    const bool constant = is_constant(tokens, op + 1);
    if (text == "*") operations.multiplies = true;
    if (text == "-") operations.subtracts = true;
    if (is_one_of(text, {"+", "-", "*"})) operations.can_overflow = true;
    if (is_one_of(text, {"<<", ">>"}) && !constant) operations.can_overflow = true;
    if (is_one_of(text, {"/", "%"}) && !constant) operations.divides = true;
}

}  // namespace

size_t end_of_operand(const Tokens& tokens, size_t first) {
    size_t i = first;
    while (is_prefix(tokens.text(i))) ++i;
    if (tokens.ends_group(i)) return i;
    for (i = tokens.after(i);;) {
        const std::string_view text = tokens.text(i);
        if (text == "::" && tokens.text(i + 1) == "<") {
            i = end_of_generic_arguments(tokens, i + 1);
        } else if (is_one_of(text, {".", "::", "as"}) && tokens.is_word(i + 1)) {
            i += 2;
        } else if (is_one_of(text, {"(", "[", "?", "!"})) {
            i = tokens.after(i);
        } else {
            return i;
        }
    }
}

Operations operations_at(const Tokens& tokens, size_t first) {
    Operations operations;
    if (first >= tokens.size()) return operations;
    if (is_one_of(tokens.text(first), {"if", "match", "while", "for", "let", "return"})) {
        return operations;
    }
    for (const size_t op : leftmost_operators(tokens, first)) add_operator(tokens, op, operations);
    if (tokens.text(first) == "-") operations.can_overflow = true;
    // Parentheses count as part of the operation that they hold.
    if (tokens.text(first) == "(") {
        const auto inside = leftmost_operators(tokens, first + 1);
        if (!inside.empty()) add_operator(tokens, inside.back(), operations);
    }
    if (is_prefix(tokens.text(first))) return operations;
    const size_t end = end_of_operand(tokens, first);
    for (size_t i = tokens.after(first); i < end; i = tokens.after(i)) {
        if (tokens.text(i) == "[" && tokens.text(i - 1) != "!") operations.indexes = true;
    }
    return operations;
}

}  // namespace costprof::diagnose
