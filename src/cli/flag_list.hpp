#pragma once

// Builds a command's table of flags, and turns a flag's text into the type of its target.

#include <filesystem>
#include <limits>
#include <optional>

#include "cli/flags.hpp"

namespace costprof::cli {

uint64_t whole_number(std::string_view text, uint64_t most);

// Each throws `InputError` for text that does not fit.
void store(std::string& target, const std::string& value);
void store(std::filesystem::path& target, const std::string& value);
void store(bool& target, const std::string& value);
void store(profile::Metric& target, const std::string& value);
void store(double& seconds, const std::string& value);

template <std::unsigned_integral Number>
void store(Number& target, const std::string& value) {
    target = static_cast<Number>(whole_number(value, std::numeric_limits<Number>::max()));
}

template <typename Value>
void store(std::optional<Value>& target, const std::string& value) {
    store(target.emplace(), value);
}

template <typename Value>
void store(std::vector<Value>& target, const std::string& value) {
    store(target.emplace_back(), value);
}

template <typename Target>
constexpr bool is_list = false;
template <typename Value>
constexpr bool is_list<std::vector<Value>> = true;

class FlagList {
public:
    void group(std::string name) { m_group = std::move(name); }

    template <typename Target>
    void add(std::vector<std::string> names, std::string value, Target& target, std::string help) {
        if (is_list<Target>) help += "; repeatable";
        flags.push_back({{std::move(names), std::move(value), std::move(help), m_group},
                         [&target](const std::string& given) { store(target, given); },
                         is_list<Target>});
    }

    std::vector<Flag> flags;

private:
    std::string m_group = "Arguments";
};

}  // namespace costprof::cli
