#include "support/amount.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <string>

#include "support/text.hpp"

namespace costprof {
namespace {

struct Multiplier {
    std::string_view name;
    uint64_t factor;
};

/// `m` is left out since it may mean minutes, and `B` since it may mean bytes or billions.
constexpr auto multipliers = std::to_array<Multiplier>({
    {"", 1},
    {"k", 1'000},
    {"K", 1'000},
    {"M", 1'000'000},
    {"G", 1'000'000'000},
    {"T", 1'000'000'000'000},
    {"kB", 1'000},
    {"MB", 1'000'000},
    {"GB", 1'000'000'000},
    {"KiB", uint64_t{1} << 10},
    {"MiB", uint64_t{1} << 20},
    {"GiB", uint64_t{1} << 30},
});

/// The last group has three digits. Those before it have three, or two as in India.
bool has_only_grouping_commas(std::string_view number) {
    const size_t first = number.find(',');
    if (first == std::string_view::npos) return true;
    if (first == 0 || first > 3 || number.front() == '0') return false;
    for (size_t at = first, next = 0; at != std::string_view::npos; at = next) {
        next = number.find(',', at + 1);
        const size_t digits = std::min(next, number.size()) - at - 1;
        if (digits != 3 && (digits != 2 || next == std::string_view::npos)) return false;
    }
    return true;
}

}  // namespace

std::optional<uint64_t> parse_amount(std::string_view text) {
    const size_t length = std::min(text.find_first_not_of("0123456789_,."), text.size());
    const auto unit = std::ranges::find(multipliers, trim(text.substr(length)), &Multiplier::name);
    if (unit == multipliers.end()) return std::nullopt;
    std::string digits(text.substr(0, length));
    std::erase(digits, '_');
    // `1.000` and `1,500M` each have two readings.
    if (digits.find(unit->factor == 1 ? '.' : ',') != std::string::npos ||
        !has_only_grouping_commas(digits)) {
        return std::nullopt;
    }
    std::erase(digits, ',');
    size_t decimals = 0;
    if (const size_t point = digits.find('.'); point != std::string::npos) {
        decimals = digits.erase(point, 1).size() - point;
    }
    uint64_t number = 0;
    const char* end = digits.data() + digits.size();
    const auto [stop, error] = std::from_chars(digits.data(), end, number);
    if (error != std::errc() || stop != end) return std::nullopt;
    __uint128_t amount = __uint128_t{number} * unit->factor;
    for (; decimals > 0; --decimals, amount /= 10) {
        if (amount % 10 != 0) return std::nullopt;
    }
    return amount <= UINT64_MAX ? std::optional(static_cast<uint64_t>(amount)) : std::nullopt;
}

}  // namespace costprof
