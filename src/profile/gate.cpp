#include "profile/gate.hpp"

#include <algorithm>
#include <charconv>

#include "support/amount.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace costprof::profile {
namespace {

constexpr uint64_t millionths_in_whole = 1'000'000;
constexpr size_t percent_decimals = 4;

Figure parse_figure(std::string_view typed) {
    std::string name(typed);
    std::ranges::replace(name, '_', '-');
    std::vector<std::string> names;
    for (const Figure figure : all_figures) {
        if (name == figure_name(figure)) return figure;
        names.emplace_back(figure_name(figure));
    }
    throw InputError("--fail-above has no metric '{}'; it has {}{}", printable(typed), join(names),
                     suggestion(name, names));
}

std::optional<uint64_t> parse_digits(std::string_view digits) {
    uint64_t number = 0;
    const auto [stop, error] =
        std::from_chars(digits.data(), digits.data() + digits.size(), number);
    return error == std::errc() && stop == digits.data() + digits.size() ? std::optional(number)
                                                                         : std::nullopt;
}

/// Returns exact millionths, so that no rounding error decides a gate.
std::optional<uint64_t> parse_percentage(std::string_view text) {
    const size_t point = std::min(text.find('.'), text.size());
    std::string fraction(text.substr(std::min(point + 1, text.size())));
    if (fraction.size() > percent_decimals || (point == 0 && fraction.empty())) return std::nullopt;
    fraction.resize(percent_decimals, '0');
    return parse_digits(std::string(text.substr(0, point)) + fraction);
}

std::optional<uint64_t> resource_used(const Facts& facts, std::string_view key) {
    const auto resource = std::ranges::find(facts.resources, key, &record::Resource::key);
    return resource == facts.resources.end() ? std::nullopt : std::optional(resource->used);
}

std::optional<uint64_t> total_fee(const Facts& facts) {
    if (facts.fee.empty()) return std::nullopt;
    uint64_t total = 0;
    for (const record::FeePart& part : facts.fee) total += part.amount;
    return total;
}

}  // namespace

bool Gate::is_exceeded(uint64_t base, uint64_t next) const {
    if (next <= base) return false;
    if (!relative) return next - base > allowance;
    return __uint128_t{next - base} * millionths_in_whole > __uint128_t{base} * allowance;
}

std::string Gate::excess_text(uint64_t base, uint64_t next) const {
    return fmt::format("{} rose by {}, from {} to {}; the gate allows {}.", figure_name(figure),
                       with_commas(next - base), with_commas(base), with_commas(next), text);
}

Gate parse_gate(std::string_view text) {
    Gate gate;
    std::string_view allowance = text;
    if (const size_t equals = text.find('='); equals != std::string_view::npos) {
        gate.figure = parse_figure(trim(text.substr(0, equals)));
        allowance.remove_prefix(equals + 1);
    }
    allowance = trim(allowance);
    gate.text = allowance;
    gate.relative = allowance.ends_with('%');
    const std::optional<uint64_t> amount =
        gate.relative ? parse_percentage(trim(allowance.substr(0, allowance.size() - 1)))
                      : parse_amount(gate.text);
    if (!amount) {
        throw InputError(
            "cannot read '--fail-above {}'; give a percentage or a whole amount, as in '2%', "
            "'memory=0.5%' or 'fee=1000'",
            printable(text));
    }
    gate.allowance = *amount;
    return gate;
}

std::string_view figure_name(Figure figure) {
    constexpr std::array<std::string_view, all_figures.size()> names{
        "cpu", "memory", "fee", "writes", "write-bytes", "code-size"};
    return names.at(static_cast<size_t>(figure));
}

std::optional<uint64_t> figure_of(const Profile& profile, Figure figure) {
    switch (figure) {
        case Figure::cpu:
            return profile.totals.cpu;
        case Figure::memory:
            return profile.totals.memory;
        case Figure::fee:
            return total_fee(profile.facts);
        case Figure::writes:
            return resource_used(profile.facts, "write_entries");
        case Figure::write_bytes:
            return resource_used(profile.facts, "write_bytes");
        case Figure::code_size:
            return resource_used(profile.facts, "code_bytes");
    }
    return std::nullopt;
}

}  // namespace costprof::profile
