#include "build/source_map.hpp"

#include <nlohmann/json.hpp>
#include <sstream>
#include <vector>

#include "support/error.hpp"

namespace costprof::build {
namespace {

constexpr std::string_view vlq_digits =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
constexpr unsigned vlq_bits = 5;
constexpr uint64_t vlq_continues = 1U << vlq_bits;

/// Encodes a number as a base64 VLQ, whose lowest bit is the sign.
std::string to_vlq(int64_t number) {
    uint64_t rest = number < 0 ? -number * 2 + 1 : number * 2;
    std::string text;
    for (; rest >= vlq_continues; rest >>= vlq_bits) {
        text += vlq_digits[vlq_continues + rest % vlq_continues];
    }
    return text + vlq_digits[rest];
}

std::vector<int64_t> from_vlq(std::string_view segment) {
    std::vector<int64_t> numbers;
    uint64_t bits = 0;
    unsigned shift = 0;
    for (const char letter : segment) {
        const size_t digit = vlq_digits.find(letter);
        if (digit == std::string_view::npos || shift > 32) {
            throw InputError("wasm-opt wrote a malformed source map");
        }
        bits |= (digit % vlq_continues) << shift;
        shift += vlq_bits;
        if (digit >= vlq_continues) continue;
        const auto magnitude = static_cast<int64_t>(bits / 2);
        numbers.push_back(bits % 2 == 0 ? magnitude : -magnitude);
        bits = shift = 0;
    }
    return numbers;
}

}  // namespace

std::string write_source_map(const LineMap& lines) {
    std::string mappings;
    int64_t last_offset = 0;
    int64_t last_line = 0;
    for (const auto& [offset, line] : lines) {
        if (!mappings.empty()) mappings += ',';
        mappings += to_vlq(offset - last_offset) + to_vlq(0) + to_vlq(line - last_line) + to_vlq(0);
        last_offset = offset;
        last_line = line;
    }
    // Binaryen reads the keys in this order only.
    return R"({"version":3,"sources":["code"],"names":[],"mappings":")" + mappings + R"("})";
}

LineMap read_source_map(std::string_view json) {
    const auto map = nlohmann::json::parse(json, nullptr, false);
    if (!map.contains("mappings") || !map["mappings"].is_string()) {
        throw InputError("wasm-opt wrote a source map without mappings");
    }
    LineMap lines;
    int64_t offset = 0;
    int64_t line = 0;
    std::istringstream segments(map["mappings"].get<std::string>());
    for (std::string segment; std::getline(segments, segment, ',');) {
        const std::vector<int64_t> deltas = from_vlq(segment);
        if (!deltas.empty()) offset += deltas[0];
        if (deltas.size() < 4) continue;
        line += deltas[2];
        lines[static_cast<uint32_t>(offset)] = static_cast<uint32_t>(line);
    }
    return lines;
}

}  // namespace costprof::build
