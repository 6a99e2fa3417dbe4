#include "cli/flag_list.hpp"

#include <charconv>

#include "support/error.hpp"
#include "support/text.hpp"

namespace costprof::cli {

uint64_t whole_number(std::string digits, uint64_t most) {
    std::erase_if(digits, [](char letter) { return letter == '_' || letter == ','; });
    uint64_t number = 0;
    const char* end = digits.data() + digits.size();
    const auto [stop, error] = std::from_chars(digits.data(), end, number);
    if (error != std::errc() || stop != end || number > most) {
        throw InputError("it takes a whole number from 0 to {}", with_commas(most));
    }
    return number;
}

void store(std::string& target, const std::string& value) {
    target = value;
}
void store(std::filesystem::path& target, const std::string& value) {
    target = value;
}

void store(bool& target, const std::string& value) {
    if (value != "true" && value != "false") throw InputError("it takes true or false");
    target = value == "true";
}

void store(profile::Metric& target, const std::string& value) {
    using enum profile::Metric;
    target = cpu;
    if (value == "memory") target = memory;
    if (value == "hostcalls") target = hostcalls;
    if (value == "fee") target = fee;
}

void store(double& seconds, const std::string& value) {
    constexpr double a_day = 86'400;
    char* end = nullptr;
    seconds = std::strtod(value.c_str(), &end);
    const bool is_in_range = seconds > 0 && seconds <= a_day;
    if (*end != '\0' || !is_in_range) throw InputError("it takes seconds, above 0 and up to a day");
}

}  // namespace costprof::cli
