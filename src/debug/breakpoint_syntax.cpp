#include "debug/breakpoint_syntax.hpp"

#include <vector>

#include "debug/operators.hpp"
#include "diagnose/words.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace costprof::debug {

std::function<bool(uint64_t)> parse_hit_condition(std::string_view text) {
    text = trim(text);
    const size_t digits = std::min(text.find_first_not_of("<>=!%"), text.size());
    const std::string sign(text.substr(0, digits));
    const std::optional<Integer> number = integer_in(text.substr(digits));
    if (!number || *number < (sign == "%" ? 1 : 0) ||
        !diagnose::is_one_of(sign, {"", "=", "==", "!=", "<", "<=", ">", ">=", "%"})) {
        throw InputError("a hit count is written as `3`, `>= 3` or `% 3`");
    }
    return [sign, bound = *number](uint64_t hits) {
        if (sign == "%") return hits % bound == 0;
        if (hits == bound) return sign.empty() || (sign.ends_with('=') && sign != "!=");
        return sign == "!=" || sign.starts_with(hits < bound ? '<' : '>');
    };
}

std::function<std::string(const Lookup&)> parse_log_message(std::string_view text) {
    std::vector<std::pair<std::string, Expression>> pieces;
    for (size_t open = text.find('{'); open != std::string_view::npos; open = text.find('{')) {
        const size_t close = text.find('}', open);
        if (close == std::string_view::npos) throw InputError("a `{{` is not closed");
        pieces.emplace_back(text.substr(0, open),
                            parse_expression(text.substr(open + 1, close - open - 1)));
        text.remove_prefix(close + 1);
    }
    return [pieces, end = std::string(text)](const Lookup& lookup) {
        std::string message;
        for (const auto& [before, expression] : pieces) {
            message += before;
            try {
                message += expression(lookup).text;
            } catch (const InputError& error) {
                message += fmt::format("<{}>", error.what());
            }
        }
        return message + end;
    };
}

bool names_bytes(std::string_view typed, uint64_t address, uint64_t size) {
    const size_t dots = typed.find("..");
    const std::optional<Integer> first = integer_in(typed.substr(0, dots));
    if (!first || *first >= Integer{address} + size) return false;
    if (dots == std::string_view::npos) return *first >= address;
    return integer_in(typed.substr(dots + 2)) > Integer{address};
}

std::pair<std::string, std::string> split_contract(std::string_view subject) {
    subject = trim(subject);
    const size_t end = subject.find("] ");
    if (!subject.starts_with('[') || end == std::string_view::npos)
        return {"", std::string(subject)};
    return {std::string(subject.substr(1, end - 1)), std::string(trim(subject.substr(end + 1)))};
}

}  // namespace costprof::debug
