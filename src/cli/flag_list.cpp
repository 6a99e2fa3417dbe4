#include "cli/flag_list.hpp"

#include "support/amount.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace costprof::cli {

uint64_t whole_number(std::string_view text, uint64_t most) {
    const std::optional<uint64_t> number = parse_amount(text);
    if (!number || *number > most) {
        throw InputError("it takes a whole number from 0 to {}, written as 1500, 1,500 or 1.5k",
                         with_commas(most));
    }
    return *number;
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
