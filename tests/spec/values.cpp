#include "spec/values.hpp"

#include <string>

namespace costprof::spec {
namespace {

using engine::Cell;

/// The expected bits, and a mask of the bits to compare.
struct Pattern {
    Cell bits = 0;
    Cell mask = 0;
};

Pattern scalar_pattern(const std::string& type, const std::string& text) {
    if (type.ends_with("ref")) return {text == "null" ? 0 : std::stoull(text) + 1, ~Cell{0}};
    const Cell all = ~Cell{0} >> (64 - std::stoi(type.substr(1)));
    const Cell quiet_nan = type == "f32" ? 0x7fc0'0000 : 0x7ff8'0000'0000'0000;
    if (text == "nan:canonical") return {quiet_nan, all >> 1};
    if (text == "nan:arithmetic") return {quiet_nan, quiet_nan};
    return {std::stoull(text) & all, all};
}

std::vector<Pattern> patterns_of(const nlohmann::json& values) {
    std::vector<Pattern> patterns;
    for (const nlohmann::json& value : values) {
        if (value["type"] != "v128") {
            patterns.push_back(scalar_pattern(value["type"], value["value"]));
            // The engine promises that the upper half of a narrow value is zero.
            if (value["type"] == "i32" || value["type"] == "f32")
                patterns.back().mask |= ~Cell{0} << 32;
            continue;
        }
        const size_t width = 128 / value["value"].size();
        for (size_t bit = 0; bit < 128; bit += width) {
            const Pattern lane = scalar_pattern(value["lane_type"], value["value"][bit / width]);
            if (bit % 64 == 0) patterns.emplace_back();
            patterns.back().bits |= lane.bits << (bit % 64);
            patterns.back().mask |= lane.mask << (bit % 64);
        }
    }
    return patterns;
}

}  // namespace

std::vector<Cell> cells_of(const nlohmann::json& values) {
    std::vector<Cell> cells;
    for (const Pattern& pattern : patterns_of(values)) cells.push_back(pattern.bits);
    return cells;
}

bool matches(const nlohmann::json& expected, std::span<const Cell> found) {
    return std::ranges::equal(patterns_of(expected), found, [](const Pattern& pattern, Cell cell) {
        return (cell & pattern.mask) == pattern.bits;
    });
}

}  // namespace costprof::spec
