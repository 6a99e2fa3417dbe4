#pragma once

// TOML text as plain values, so that the large parser is compiled in one place.

#include <cstdint>
#include <map>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace costprof::scenario {

struct TomlField {
    nlohmann::json value;
    uint32_t line = 0;
};

struct TomlStep {
    std::map<std::string, TomlField, std::less<>> fields;
    uint32_t line = 0;
    /// If not, it is made from the `include` at the top of the file.
    bool is_step = true;
};

/// Any TOML document, as a JSON object. Dates and times become null. Throws `InputError`, which
/// starts with "FILE:LINE".
nlohmann::json parse_toml(std::string_view text, const std::string& file);

/// The `[[step]]` tables. Errors start with `file` and the line.
std::vector<TomlStep> parse_step_tables(std::string_view text, const std::string& file);

}  // namespace costprof::scenario
