#include "support/json.hpp"

#include <nlohmann/json.hpp>

#include "support/error.hpp"
#include "support/text.hpp"

namespace costprof {
namespace {

/// Above what XDR allows, and low enough for the JSON library, which recurses.
constexpr size_t max_json_depth = 600;

bool nests_too_deep(std::string_view text) {
    size_t depth = 0;
    bool in_string = false;
    for (size_t i = 0; i < text.size() && depth <= max_json_depth; ++i) {
        const char c = text[i];
        if (c == '"') {
            in_string = !in_string;
        } else if (in_string) {
            i += c == '\\' ? 1 : 0;
        } else if (c == '[' || c == '{') {
            ++depth;
        } else if ((c == ']' || c == '}') && depth > 0) {
            --depth;
        }
    }
    return depth > max_json_depth;
}

}  // namespace

nlohmann::json parse_json(std::string_view text, std::string_view what) {
    if (trim(text).empty()) {
        throw InputError("{} is empty", what);
    }
    if (nests_too_deep(text)) {
        throw InputError("{} nests more than {} levels deep", what, max_json_depth);
    }
    try {
        return nlohmann::json::parse(text);
    } catch (const nlohmann::json::exception& error) {
        throw InputError("{} is not valid JSON: {}", what, json_problem(error));
    }
}

std::string json_problem(const std::exception& error) {
    const std::string_view message = error.what();
    return printable(trim(message.substr(message.find(']') + 1, 200)));
}

}  // namespace costprof
