#include "project/config.hpp"

#include <yaml-cpp/yaml.h>

#include <charconv>
#include <map>

#include "support/error.hpp"
#include "support/files.hpp"
#include "support/json.hpp"
#include "support/text.hpp"

namespace costprof::project {
namespace {
namespace fs = std::filesystem;
using nlohmann::json;

/// Aliases let a short file stand for a huge value, or one that holds itself.
constexpr size_t max_yaml_size = 16 << 20;
constexpr size_t max_yaml_depth = 100;

/// Every scalar stays text, so that `0123` or `no` is what was typed.
// NOLINTNEXTLINE(misc-no-recursion): the depth is limited
json to_json(const YAML::Node& node, size_t depth, size_t& size) {
    size += sizeof(json) + (node.IsScalar() ? node.Scalar().size() : 0);
    if (depth > max_yaml_depth || size > max_yaml_size) {
        throw InputError("it nests over {} deep, or its values have over {} MiB", max_yaml_depth,
                         max_yaml_size >> 20);
    }
    if (node.IsScalar()) return node.Scalar();
    json value;
    for (const auto& entry : node) {
        if (node.IsSequence()) {
            value.push_back(to_json(entry, depth + 1, size));
        } else if (entry.first.Scalar() == "<<" && entry.second.IsMap()) {
            const json merged = to_json(entry.second, depth + 1, size);
            for (const auto& [key, member] : merged.items()) value.emplace(key, member);
        } else {
            value[entry.first.Scalar()] = to_json(entry.second, depth + 1, size);
        }
    }
    return value;
}

}  // namespace

Config::Config(fs::path file, json root)
    : m_file(std::move(file)), m_value(std::make_shared<const json>(std::move(root))) {}

Config Config::from_yaml(const fs::path& file) {
    const std::string text = read_text_file(file, "configuration");
    const std::string name = printable(file.string());
    try {
        size_t size = 0;
        return {file, with_context(name, [&] { return to_json(YAML::Load(text), 0, size); })};
    } catch (const YAML::Exception& error) {
        throw InputError("{}:{}: it is not valid YAML: {}", name, error.mark.line + 1,
                         printable(error.msg));
    }
}

Config Config::from_json(const fs::path& file) {
    return {file, parse_json(read_text_file(file, "configuration"), printable(file.string()))};
}

Config Config::child(const json& value, std::string key) const {
    Config inner = *this;
    inner.m_value = {m_value, &value};
    inner.m_key = std::move(key);
    return inner;
}

Config Config::operator[](const std::string& key) const {
    static const json absent;
    if (*this && !m_value->is_object()) fail(fmt::format("takes keys, such as '{}'", key));
    return child(m_value->contains(key) ? m_value->at(key) : absent,
                 m_key.empty() ? key : m_key + "." + key);
}

std::vector<Config> Config::items() const {
    if (*this && !m_value->is_array()) fail("takes a list");
    std::vector<Config> list;
    for (const json& item : *m_value)
        list.push_back(child(item, fmt::format("{}[{}]", m_key, list.size())));
    return list;
}

std::vector<std::pair<std::string, Config>> Config::members() const {
    if (*this && !m_value->is_object()) fail("takes names, each with a value");
    std::vector<std::pair<std::string, Config>> list;
    for (const auto& [key, value] : m_value->items()) list.emplace_back(key, (*this)[key]);
    return list;
}

std::string Config::text() const {
    if (!*this) fail("is missing; add it");
    if (!is_scalar()) fail("takes one value, not a list or keys");
    return m_value->is_string() ? m_value->get<std::string>() : m_value->dump();
}

fs::path Config::path() const {
    return (folder() / text()).lexically_normal();
}

uint64_t Config::number() const {
    const std::string digits = text_or("0");
    uint64_t value = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
    if (error != std::errc() || end != digits.data() + digits.size()) fail("takes a whole number");
    return value;
}

uint64_t Config::byte_count() const {
    static const std::map<std::string, double> units{
        {"", 1},     {"b", 1},        {"kb", 1e3}, {"kib", 0x1p10},
        {"mb", 1e6}, {"mib", 0x1p20}, {"gb", 1e9}, {"gib", 0x1p30}};
    std::string amount = text();
    std::erase_if(amount, [](char letter) { return letter == '_' || letter == ' '; });
    for (char& letter : amount)
        letter = static_cast<char>(std::tolower(static_cast<uint8_t>(letter)));
    char* end = nullptr;
    const double count = std::strtod(amount.c_str(), &end);
    const auto unit = units.find(end);
    const bool is_in_range =
        count >= 0 && count <= 0x1p48 / (unit == units.end() ? 1 : unit->second);
    if (end == amount.c_str() || unit == units.end() || !is_in_range)
        fail("takes a number of bytes up to 2^48, such as 1073741824 or 3gib");
    return static_cast<uint64_t>(count * unit->second);
}

Bytes Config::hex_bytes(std::string hex) const {
    hex = trim(hex);
    const std::optional<Bytes> bytes = from_hex(hex.starts_with("0x") ? hex.substr(2) : hex);
    if (!bytes) fail("takes bytes in hex, two digits each");
    return *bytes;
}

void Config::fail(std::string_view problem) const {
    throw InputError("{}: {} {}", printable(m_file.string()),
                     m_key.empty() ? "the file" : printable(m_key), printable(problem));
}

}  // namespace costprof::project
