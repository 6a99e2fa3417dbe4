#include "soroban/spec/expressions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <sstream>

#include "soroban/spec/show.hpp"
#include "soroban/xdr/json.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace costprof::soroban {
namespace {

Json member_of(const Json& value, const std::string& name) {
    if (value.contains("vec")) {
        for (const auto& item : value.at("vec").items()) {
            if (item.key() == name) return item.value();
        }
    }
    for (const Json& entry : value.contains("map") ? value.at("map") : Json::array()) {
        if (read_value(encode_xdr("ScVal", entry.at("key"))).text == name) return entry.at("val");
    }
    throw InputError("{} has no part '{}'", show_value(encode_xdr("ScVal", value)),
                     printable(name));
}

using Wide = __int128_t;

Wide combine(Wide left, char sign, Wide right) {
    Wide result = 0;
    bool overflows = false;
    if (sign == '+') overflows = __builtin_add_overflow(left, right, &result);
    if (sign == '-') overflows = __builtin_sub_overflow(left, right, &result);
    if (sign == '*') overflows = __builtin_mul_overflow(left, right, &result);
    if (sign == '/') {
        if (right == 0) throw InputError("it divides by zero");
        // The one quotient that can overflow.
        overflows = right == -1 && __builtin_sub_overflow(Wide{0}, left, &result);
        if (right != -1) result = left / right;
    }
    if (overflows) throw InputError("its arithmetic goes past 128 bits; write the number out");
    return result;
}

// NOLINTBEGIN(misc-no-recursion): the text's length bounds the depth
class Arithmetic {
public:
    Arithmetic(std::string_view text, const NameTable& names) : m_rest(text), m_names(names) {}

    std::optional<Wide> whole() {
        const Wide value = sum();
        return m_is_valid && trim(m_rest).empty() ? std::optional(value) : std::nullopt;
    }

private:
    /// The next letter if it is one of these, else 0.
    char take(std::string_view letters) {
        m_rest = trim(m_rest);
        if (!m_is_valid || m_rest.empty() || letters.find(m_rest.front()) == std::string_view::npos)
            return 0;
        return std::exchange(m_rest, m_rest.substr(1)).front();
    }

    Wide sum() {
        Wide value = product();
        while (const char sign = take("+-")) value = combine(value, sign, product());
        return value;
    }

    Wide product() {
        Wide value = operand();
        while (const char sign = take("*/")) value = combine(value, sign, operand());
        return value;
    }

    Wide operand() {
        if (take("-") != 0) return combine(0, '-', operand());
        if (take("(") != 0) {
            const Wide value = sum();
            m_is_valid = take(")") != 0;
            return value;
        }
        const std::string word(m_rest.substr(0, m_rest.find_first_of("+-*/() \t")));
        m_rest.remove_prefix(word.size());
        return number_in(m_names.number(word).value_or(word));
    }

    Wide number_in(std::string digits) {
        const bool is_negative = digits.starts_with('-');
        std::erase_if(digits, [](char letter) { return letter == '_' || letter == '-'; });
        m_is_valid = m_is_valid && !digits.empty() &&
                     digits.find_first_not_of("0123456789") == std::string::npos;
        if (!m_is_valid) return 1;
        Wide value = 0;
        for (const char digit : digits)
            value = combine(combine(value, '*', 10), is_negative ? '-' : '+', digit - '0');
        return value;
    }

    std::string_view m_rest;
    const NameTable& m_names;
    bool m_is_valid = true;
};
// NOLINTEND(misc-no-recursion)

}  // namespace

Bytes part_of_value(const Bytes& value, std::string_view path) {
    if (path.empty()) return value;
    std::string steps(path);
    std::ranges::replace_if(
        steps, [](char letter) { return letter == '.' || letter == '[' || letter == ']'; }, ' ');
    Json part = decode_xdr("ScVal", value);
    std::istringstream names(steps);
    for (std::string name; names >> name;) part = member_of(part, name);
    return encode_xdr("ScVal", part);
}

std::optional<std::string> evaluate(std::string_view text, const NameTable& names) {
    constexpr size_t longest = 1000;
    const bool has_operator =
        text.find_first_of("+-*/(", 1) != std::string_view::npos || text.starts_with('(');
    const bool has_name = text.find_first_not_of("+-0123456789_ ") != std::string_view::npos;
    // A single result may have 256 bits.
    if (text.size() > longest || (!has_operator && (!has_name || names.result(std::string(text)))))
        return std::nullopt;
    const std::optional<Wide> value = Arithmetic(text, names).whole();
    return value ? std::optional(fmt::format("{}", *value)) : std::nullopt;
}

}  // namespace costprof::soroban
