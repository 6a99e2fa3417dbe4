#include "debug/expression.hpp"

#include <cctype>
#include <string>

#include "debug/operators.hpp"
#include "diagnose/rust_tokens.hpp"
#include "diagnose/words.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace costprof::debug {
namespace {

using chain::ShownValue;
using diagnose::is_one_of;

/// Bounds the recursion, of the parser and of the expression itself.
constexpr size_t most_tokens = 200;

struct Term {
    Expression value;
    /// Set if it is one name, which may also be an address or a symbol: `alice`.
    std::string word;
};

Term constant_term(std::string_view text) {
    return {[shown = printable(text)](const Lookup&) { return ShownValue{.text = shown}; }};
}

ShownValue variable_named(const Lookup& lookup, const std::string& name) {
    if (std::optional<ShownValue> found = lookup(name)) return std::move(*found);
    throw InputError("there is no variable `{}` here", printable(name));
}

ShownValue value_or_word(const Term& term, const Lookup& lookup) {
    if (term.word.empty()) return term.value(lookup);
    return lookup(term.word).value_or(ShownValue{.text = term.word});
}

ShownValue apply_sign(const Term& left, std::string_view sign, const Term& right,
                      const Lookup& lookup) {
    const ShownValue first = left.value(lookup);
    if (sign == "&&" || sign == "||")
        return truth_value(truth_of(first) == (sign == "||") ? sign == "||"
                                                             : truth_of(right.value(lookup)));
    if (is_one_of(sign, {"+", "-", "*", "/", "%"}))
        return calculate(first, sign, right.value(lookup));
    // Beside a number, an unknown name is a slip.
    return truth_value(compare(
        first, sign, integer_in(first.text) ? right.value(lookup) : value_or_word(right, lookup)));
}

// NOLINTBEGIN(misc-no-recursion)
class ExpressionParser {
public:
    explicit ExpressionParser(std::string_view text) : m_tokens(text) {}

    Expression whole() {
        if (m_tokens.size() > most_tokens)
            throw InputError("the expression has over {} words and signs", most_tokens);
        Term term = binary(0);
        if (m_next < m_tokens.size()) refuse("an operator");
        return std::move(term.value);
    }

private:
    [[noreturn]] void refuse(std::string_view wanted) const {
        const std::string_view found = m_tokens.text(m_next);
        if (found == "=") throw InputError("nothing can be changed here; compare with ==");
        throw InputError(
            "expected {} {}", wanted,
            found.empty() ? "at the end" : fmt::format("before `{}`", printable(found)));
    }

    bool take(std::string_view text) {
        if (m_tokens.text(m_next) != text) return false;
        ++m_next;
        return true;
    }

    void expect(std::string_view text) {
        if (!take(text)) refuse(fmt::format("`{}`", text));
    }

    static int precedence(std::string_view sign) {
        if (sign == "||") return 1;
        if (sign == "&&") return 2;
        if (is_one_of(sign, {"==", "!=", "<", "<=", ">", ">="})) return 3;
        if (is_one_of(sign, {"+", "-"})) return 4;
        return is_one_of(sign, {"*", "/", "%"}) ? 5 : 0;
    }

    Term binary(int above) {
        Term left = unary();
        while (precedence(m_tokens.text(m_next)) > above) {
            std::string sign(m_tokens.text(m_next++));
            Term right = binary(precedence(sign));
            left = {[first = std::move(left), sign = std::move(sign), second = std::move(right)](
                        const Lookup& lookup) { return apply_sign(first, sign, second, lookup); }};
        }
        return left;
    }

    Term unary() {
        // References are followed anyway.
        if (take("*") || take("&")) return unary();
        if (take("!")) {
            return {[inner = unary()](const Lookup& lookup) {
                return truth_value(!truth_of(inner.value(lookup)));
            }};
        }
        if (m_tokens.text(m_next) == "-" && !is_number(m_next + 1)) {
            ++m_next;
            return {[inner = unary()](const Lookup& lookup) {
                return calculate({.text = "0"}, "-", inner.value(lookup));
            }};
        }
        Term term = primary();
        while (is_one_of(m_tokens.text(m_next), {".", "["})) term = part_of(std::move(term));
        return term;
    }

    Term part_of(Term whole) {
        Term key;
        if (take("[")) {
            key = binary(0);
            expect("]");
        } else {
            if (!m_tokens.is_word(++m_next)) refuse("a field");
            const std::string_view name = m_tokens.text(m_next++);
            if (take("(")) return method_of(std::move(whole), name);
            key = constant_term(name);
        }
        return {[outer = std::move(whole), inner = std::move(key)](const Lookup& lookup) {
            return part_named(outer.value(lookup), value_or_word(inner, lookup).text);
        }};
    }

    Term method_of(Term whole, std::string_view name) {
        if (name != "len") throw InputError("no code is run here, so only `len()` can be called");
        expect(")");
        return {[outer = std::move(whole)](const Lookup& lookup) {
            const ShownValue value = outer.value(lookup);
            const bool has_items =
                value.is_list || value.text.empty() || value.text.starts_with('{');
            if (!has_items) throw InputError("`{}` has no items to count", value.text);
            return ShownValue{.text = std::to_string(value.parts)};
        }};
    }

    [[nodiscard]] bool is_number(size_t token) const {
        return m_tokens.is_word(token) &&
               std::isdigit(static_cast<unsigned char>(m_tokens.text(token).front())) != 0;
    }

    Term primary() {
        const size_t first = m_next;
        const std::string_view text = m_tokens.text(first);
        if (text == "(" && m_tokens.next_in_statement(first + 1, ",") == diagnose::Tokens::none) {
            ++m_next;
            Term inner = binary(0);
            expect(")");
            return inner;
        }
        if (is_one_of(text, {"(", "[", "{"})) {
            skip_brackets();
        } else if (is_number(first) || text == "-") {
            m_next += text == "-" ? 2 : 1;
            if (m_tokens.text(m_next) == "." && is_number(m_next + 1)) m_next += 2;
        } else if (text.starts_with('"') || text.starts_with('\'')) {
            ++m_next;
        } else if (!m_tokens.is_word(first)) {
            refuse("a value");
        } else if (skip_path();
                   m_next == first + 1 && !is_one_of(text, {"true", "false", "None"})) {
            const std::string name(text);
            return {[name](const Lookup& lookup) { return variable_named(lookup, name); }, name};
        }
        const std::string_view last = m_tokens.text(m_next - 1);
        return constant_term({text.begin(), last.end()});
    }

    /// `Side::Buy`, `Some(4)`, `Order { amount: 5 }`: a value that is compared as it is written.
    void skip_path() {
        ++m_next;
        while (take("::")) {
            if (!m_tokens.is_word(m_next)) refuse("a name");
            ++m_next;
        }
        if (is_one_of(m_tokens.text(m_next), {"(", "{"})) skip_brackets();
    }

    void skip_brackets() {
        if (m_tokens[m_next].partner == diagnose::Tokens::none)
            throw InputError("a `{}` is not closed", m_tokens.text(m_next));
        m_next = m_tokens.after(m_next);
    }

    diagnose::Tokens m_tokens;
    size_t m_next = 0;
};
// NOLINTEND(misc-no-recursion)

}  // namespace

Expression parse_expression(std::string_view text) {
    return ExpressionParser(text).whole();
}

bool holds(const Expression& condition, const Lookup& lookup) {
    return truth_of(condition(lookup));
}

}  // namespace costprof::debug
