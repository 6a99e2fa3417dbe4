#include "debug/operators.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <compare>
#include <cstdlib>
#include <vector>

#include "diagnose/words.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace costprof::debug {
namespace {

using chain::ShownValue;

std::optional<long double> real_in(const std::string& text) {
    char* end = nullptr;
    const long double number = std::strtold(text.c_str(), &end);
    const bool has_digit = text.find_first_of("0123456789") != std::string::npos;
    return has_digit && *end == 0 ? std::optional(number) : std::nullopt;
}

/// Without what two spellings of one value differ in: quotes, spaces, and the type before a
/// variant.
std::string plain_spelling(std::string_view text) {
    if (text.size() > 1 && text.front() == '"' && text.back() == '"')
        return std::string(text.substr(1, text.size() - 2));
    std::string plain;
    bool is_quoted = false;
    for (const char letter : text) {
        is_quoted ^= letter == '"';
        if (is_quoted || letter != ' ') plain += letter;
        if (is_quoted || !plain.ends_with("::")) continue;
        plain.resize(plain.size() - 2);
        while (!plain.empty() && (std::isalnum(static_cast<unsigned char>(plain.back())) != 0 ||
                                  plain.back() == '_')) {
            plain.pop_back();
        }
    }
    return plain;
}

bool is_equal(const ShownValue& left, const ShownValue& right) {
    const auto first = integer_in(left.text);
    const auto second = integer_in(right.text);
    if (first && second) return first == second;
    if (left.text.find('.') != std::string::npos || right.text.find('.') != std::string::npos) {
        if (real_in(left.text) && real_in(right.text))
            return real_in(left.text) == real_in(right.text);
    }
    const bool is_same = plain_spelling(left.text) == plain_spelling(right.text);
    if (is_same && left.text.ends_with("…"))
        throw InputError("the values are too long to compare; compare their parts");
    return is_same;
}

std::partial_ordering order_of(const ShownValue& left, const ShownValue& right) {
    const auto first = integer_in(left.text);
    const auto second = integer_in(right.text);
    if (first && second) return *first <=> *second;
    const auto real = [](const std::optional<Integer>& whole, const ShownValue& value) {
        if (const auto number = whole ? static_cast<long double>(*whole) : real_in(value.text))
            return *number;
        throw InputError("`{}` is not a number", value.text);
    };
    return real(first, left) <=> real(second, right);
}

Integer integer_of(const ShownValue& value) {
    if (const auto number = integer_in(value.text)) return *number;
    throw InputError("`{}` is not an integer of 128 bits", value.text);
}

}  // namespace

std::optional<Integer> integer_in(std::string_view text) {
    // A Wasm local's text may go on with the value that it holds.
    text = trim(text.substr(0, text.find(" (Val: ")));
    const int sign = text.starts_with('-') ? -1 : 1;
    text.remove_prefix(sign < 0 ? 1 : 0);
    const size_t base = text.starts_with("0x") ? 16 : 10;
    text.remove_prefix(base == 16 ? 2 : 0);
    const size_t suffix = std::min(text.find_first_of("iu"), text.size());
    if (suffix < text.size() &&
        !diagnose::is_one_of(text.substr(suffix + 1), {"8", "16", "32", "64", "128", "size"})) {
        return std::nullopt;
    }
    std::optional<Integer> number;
    for (size_t at = 0; at < suffix; ++at) {
        const char letter = text[at];
        // A comma groups digits only before three of them.
        const bool is_grouping = letter == '_' || (letter == ',' && (suffix - at) % 4 == 0);
        if (number && is_grouping) continue;
        const size_t digit =
            std::string_view("0123456789abcdef")
                .find(static_cast<char>(std::tolower(static_cast<unsigned char>(letter))));
        Integer next = 0;
        if (digit >= base ||
            __builtin_mul_overflow(number.value_or(0), static_cast<Integer>(base), &next) ||
            __builtin_add_overflow(next, sign * static_cast<Integer>(digit), &next)) {
            return std::nullopt;
        }
        number = next;
    }
    return number;
}

ShownValue truth_value(bool truth) {
    return {.text = truth ? "true" : "false", .type = "bool"};
}

bool truth_of(const ShownValue& value) {
    if (value.text != "true" && value.text != "false")
        throw InputError("`{}` is neither true nor false; compare it with ==", value.text);
    return value.text == "true";
}

bool compare(const ShownValue& left, std::string_view sign, const ShownValue& right) {
    if (sign == "==" || sign == "!=") return is_equal(left, right) == (sign == "==");
    const std::partial_ordering order = order_of(left, right);
    return (std::is_eq(order) && sign.ends_with('=')) ||
           (sign.starts_with('<') ? std::is_lt(order) : std::is_gt(order));
}

ShownValue calculate(const ShownValue& left, std::string_view sign, const ShownValue& right) {
    const Integer first = integer_of(left);
    const Integer second = integer_of(right);
    Integer result = 0;
    bool overflows = false;
    if (sign == "+") {
        overflows = __builtin_add_overflow(first, second, &result);
    } else if (sign == "-") {
        overflows = __builtin_sub_overflow(first, second, &result);
    } else if (sign == "*" || (sign == "/" && second == -1)) {
        overflows = __builtin_mul_overflow(first, second, &result);
    } else if (second == 0) {
        throw InputError("it divides by zero");
    } else if (second != -1) {
        result = sign == "/" ? first / second : first % second;
    }
    if (overflows) throw InputError("the result does not fit in 128 bits");
    return {.text = fmt::to_string(result)};
}

ShownValue part_named(ShownValue whole, std::string_view key) {
    constexpr size_t most_wrappers = 8;
    constexpr size_t most_searched = 10'000;
    const std::string shown = whole.name.empty() ? whole.text : whole.name;
    std::vector<std::string> names;
    for (size_t depth = 0; depth < most_wrappers; ++depth) {
        if (whole.is_list) {
            const auto index = integer_in(key);
            if (index && *index >= 0 && *index < static_cast<Integer>(whole.parts))
                return whole.part(static_cast<size_t>(*index));
            throw InputError("`{}` has {} items, and none is `{}`", shown, whole.parts,
                             printable(key));
        }
        names.clear();
        for (size_t index = 0; index < std::min(whole.parts, most_searched); ++index) {
            ShownValue part = whole.part(index);
            const std::string_view name = part.name;
            // A storage entry's name starts with its area.
            for (const std::string_view form : {name, name.substr(name.find(' ') + 1)}) {
                if (plain_spelling(form) == plain_spelling(key)) return part;
            }
            names.push_back(std::move(part.name));
        }
        if (names != std::vector<std::string>{"0"}) break;
        whole = whole.part(0);
    }
    if (whole.parts > most_searched)
        throw InputError("`{}` is not in the first {} entries of `{}`", printable(key),
                         with_commas(most_searched), shown);
    throw InputError("`{}` has no `{}`{}", shown, printable(key), suggestion(key, names));
}

bool names_key(std::string_view typed, std::string_view key) {
    const std::string_view area = key.substr(0, key.find(' ') + 1);
    if (typed.starts_with(area)) typed.remove_prefix(area.size());
    const std::string wanted = plain_spelling(typed);
    const std::string own = plain_spelling(key.substr(area.size()));
    return own == wanted || own.starts_with(wanted + "(");
}

}  // namespace costprof::debug
