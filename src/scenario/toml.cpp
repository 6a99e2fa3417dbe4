#include "scenario/toml.hpp"

#include <algorithm>

#include "support/error.hpp"
#include "support/text.hpp"

// On some malformed text the parser breaks an assumption of its own just before it reports the
// error. So its assumptions are neither asserted nor, as with NDEBUG, given to the optimiser.
#pragma push_macro("NDEBUG")
#undef NDEBUG
#define TOML_ASSERT(condition) static_cast<void>(0)
#define TOML_ENABLE_FORMATTERS 0
#include <toml++/toml.h>
#pragma pop_macro("NDEBUG")

namespace costprof::scenario {
namespace {

constexpr size_t max_nesting = 64;

/// The length of the string or comment that `text` starts with.
size_t literal_length(std::string_view text) {
    if (text.front() == '#') return std::min(text.find('\n'), text.size());
    const bool is_long = text.starts_with(R"(""")") || text.starts_with("'''");
    const std::string_view quote = text.substr(0, is_long ? 3 : 1);
    for (size_t at = quote.size(); at < text.size(); ++at) {
        if (text.substr(at).starts_with(quote)) {
            return is_long ? std::min(text.find_first_not_of(quote, at), text.size()) : at + 1;
        }
        if (text[at] == '\\' && quote.front() == '"') ++at;
    }
    return text.size();
}

/// The parser bounds nested brackets, but recurses once for each dot in a key.
void refuse_long_dotted_keys(std::string_view text, const std::string& file) {
    size_t dots = 0;
    for (size_t at = 0; at < text.size();) {
        const char letter = text[at];
        if (letter == '\n' || letter == ',' || letter == '=') dots = 0;
        if (letter == '.' && ++dots > max_nesting) {
            throw InputError("{}:{}: a key has more than {} parts; shorten it", file,
                             std::ranges::count(text.substr(0, at), '\n') + 1, max_nesting);
        }
        at +=
            letter == '"' || letter == '\'' || letter == '#' ? literal_length(text.substr(at)) : 1;
    }
}

std::string_view fix_for(std::string_view description) {
    const auto says = [&](std::string_view part) {
        return description.find(part) != std::string_view::npos;
    };
    if (says("64 bits") || says("exceeds maximum length") || says("value too long")) {
        return "write a large integer as a string, in quotes";
    }
    if (says("utf-8")) return "save the file as UTF-8";
    if (says("escape sequence") || says("unicode scalar")) {
        return "write a path with / or in 'single quotes'";
    }
    if (says("inline table")) return "keep { } on one line, or use a [step.args] table";
    return "a scenario must be valid TOML";
}

toml::table parse_document(std::string_view text, const std::string& file) {
    refuse_long_dotted_keys(text, file);
    try {
        return toml::parse(text);
    } catch (const toml::parse_error& error) {
        const toml::source_position at = error.source().begin;
        throw InputError("{}:{}:{}: {}; {}", file, at.line, at.column,
                         printable(error.description()), fix_for(error.description()));
    }
}

nlohmann::json plain_value(const toml::node& node, const std::string& file, size_t depth) {
    const uint32_t line = node.source().begin.line;
    if (depth > max_nesting) {
        throw InputError("{}:{}: values nest more than {} deep; flatten them", file, line,
                         max_nesting);
    }
    if (const auto* text = node.as_string()) return text->get();
    if (const auto* number = node.as_integer()) return number->get();
    if (const auto* truth = node.as_boolean()) return truth->get();
    if (const auto* array = node.as_array()) {
        auto items = nlohmann::json::array();
        for (const toml::node& item : *array) items.push_back(plain_value(item, file, depth + 1));
        return items;
    }
    if (const auto* table = node.as_table()) {
        auto members = nlohmann::json::object();
        for (const auto& [key, value] : *table) {
            members[std::string(key.str())] = plain_value(value, file, depth + 1);
        }
        return members;
    }
    throw InputError("{}:{}: a scenario has no {}; write a whole number", file, line,
                     node.is_floating_point() ? "fractions or exponents" : "dates or times");
}

}  // namespace

std::vector<TomlStep> parse_step_tables(std::string_view text, const std::string& file) {
    const toml::table document = parse_document(text, file);
    for (const auto& [key, value] : document) {
        if (key.str() == "step") continue;
        throw InputError("{}:{}: unknown key '{}'; a scenario is a list of [[step]] tables", file,
                         key.source().begin.line, printable(key.str()));
    }
    const toml::node* list = document.get("step");
    if (list == nullptr) throw InputError("{} has no steps; start each with [[step]]", file);
    if (!list->is_array_of_tables()) {
        throw InputError(
            "{}:{}: steps are a list of tables; start each with [[step]], in double "
            "brackets",
            file, list->source().begin.line);
    }
    std::vector<TomlStep> steps;
    for (const toml::node& table : *list->as_array()) {
        TomlStep& step = steps.emplace_back();
        step.line = table.source().begin.line;
        for (const auto& [key, value] : *table.as_table()) {
            step.fields[std::string(key.str())] = {plain_value(value, file, 0),
                                                   key.source().begin.line};
        }
    }
    return steps;
}

}  // namespace costprof::scenario
