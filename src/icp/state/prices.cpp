#include "icp/state/prices.hpp"

#include <array>
#include <charconv>
#include <chrono>

#include "engine/memory.hpp"
#include "icp/state/costs.hpp"
#include "support/text.hpp"

namespace costprof::icp {
namespace {

constexpr uint64_t blocks_per_page = engine::page_size / block_size;

/// Newest first.
constexpr auto price_history = std::to_array<Prices>({
    {"2026-07-31", "2026-08", 0, 5'000 * blocks_per_page},
    {"2026-05-07", "2026-05", 1'000, blocks_per_page},
    {"2025-09-19", "2025-09", 1'000, 0},
    {"2025-01-01", "2025-01", 1'000, 0, false},
});

bool is_date(std::string_view text) {
    if (text.size() != 10) return false;
    const auto number = [&](size_t from, size_t end) {
        unsigned value = 0;
        std::from_chars(text.data() + from, text.data() + end, value);
        return value;
    };
    const unsigned year = number(0, 4);
    const unsigned month = number(5, 7);
    const unsigned day = number(8, 10);
    const std::chrono::year_month_day date{std::chrono::year(static_cast<int>(year)),
                                           std::chrono::month(month), std::chrono::day(day)};
    return date.ok() && text == fmt::format("{:04}-{:02}-{:02}", year, month, day);
}

}  // namespace

const Prices& prices_on(std::string_view day) {
    if (day.empty()) return price_history.front();
    if (!is_date(day)) {
        throw InputError("{} '{}' is not a date; write it as YYYY-MM-DD", Setting::prices,
                         printable(day));
    }
    for (const Prices& prices : price_history) {
        if (prices.since <= day) return prices;
    }
    throw InputError("{} {}: the oldest prices that are known are those of {}", Setting::prices,
                     day, price_history.back().since);
}

}  // namespace costprof::icp
