#include "profile/baseline.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <sstream>

#include "profile/names.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"
#include "symbols/matching/symbol_map.hpp"

namespace costprof::profile {
namespace {

constexpr std::string_view baseline_heading = "# soroban-cost-profiler baseline, version ";
constexpr std::string_view baseline_version = "1";
constexpr std::string_view figures_mark = " cpu=";
constexpr std::string_view outcome_mark = " =>";

std::string short_outcome(const std::string& outcome) {
    constexpr size_t longest = 100;
    std::string text(trim(printable(outcome)));
    if (text.size() <= longest) return text;
    return fmt::format("{}… {:016x}", valid_utf8(text.substr(0, longest)),
                       symbols::fingerprint(as_bytes(text)));
}

/// No name holds the mark that ends it.
std::string baseline_name(const SuiteCall& call) {
    std::string name(trim(printable(fmt::format("{} {} {}", call.package, call.test, call.call))));
    std::ranges::replace(name, '=', '_');
    return name;
}

Figures parse_baseline_figures(const std::string& text) {
    Figures figures;
    std::istringstream words(text);
    for (std::string word; words >> word;) {
        const size_t equals = std::min(word.find('='), word.size() - 1);
        uint64_t amount = 0;
        const char* end = word.data() + word.size();
        const auto [stop, error] = std::from_chars(word.data() + equals + 1, end, amount);
        if (error != std::errc() || stop != end)
            throw InputError("'{}' is not NAME=NUMBER", printable(word));
        // A later release may add figures.
        for (const Figure figure : all_figures) {
            if (word.substr(0, equals) == figure_name(figure))
                figures.at(static_cast<size_t>(figure)) = amount;
        }
    }
    return figures;
}

void parse_baseline_line(std::string_view line, Baseline& baseline) {
    const size_t figures = line.find(figures_mark);
    const size_t outcome = line.find(outcome_mark, figures);
    if (line.empty() || (line.starts_with('#') && figures == std::string_view::npos)) return;
    if (line.starts_with("<<<<<<<")) throw InputError("it has a merge conflict");
    if (outcome == std::string_view::npos)
        throw InputError("it is not 'NAME cpu=NUMBER ... => RESULT'");
    const BaselineCall call{
        parse_baseline_figures(std::string(line.substr(figures, outcome - figures))),
        std::string(trim(line.substr(outcome + outcome_mark.size())))};
    if (!baseline.emplace(trim(line.substr(0, figures)), call).second)
        throw InputError("an earlier line has the same call");
}

std::vector<std::string> violations_of(const BaselineChange& change, std::span<const Gate> gates) {
    if (gates.empty() || !change.base) return {};
    if (!change.next) return {"The call is no longer made."};
    std::vector<std::string> violations;
    if (change.base->outcome != change.next->outcome) {
        violations.push_back(fmt::format("The result changed from {} to {}.", change.base->outcome,
                                         change.next->outcome));
    }
    for (const Gate& gate : gates) {
        const auto base = change.base->figures.at(static_cast<size_t>(gate.figure));
        const auto next = change.next->figures.at(static_cast<size_t>(gate.figure));
        if (base && next && gate.is_exceeded(*base, *next))
            violations.push_back(gate.excess_text(*base, *next));
    }
    return violations;
}

}  // namespace

Baseline baseline_of(std::span<const SuiteCall> calls) {
    Baseline baseline;
    std::map<std::string, size_t> counts;
    for (const SuiteCall& call : calls) {
        const std::string name = baseline_name(call);
        const size_t count = ++counts[name];
        BaselineCall& entry = baseline[count == 1 ? name : fmt::format("{} #{}", name, count)];
        entry = {call.figures, short_outcome(call.outcome)};
        // A benchmark's set-up could hide a change in what it measures.
        if (call.canbench)
            entry.figures.at(static_cast<size_t>(Figure::cpu)) = call.canbench->total.instructions;
    }
    return baseline;
}

std::string baseline_text(const Baseline& baseline) {
    std::vector<std::string> lines;
    for (const auto& [name, call] : baseline) {
        std::string line = name + " ";
        for (const Figure figure : all_figures) {
            if (const auto amount = call.figures.at(static_cast<size_t>(figure)))
                line += fmt::format(" {}={}", figure_name(figure), *amount);
        }
        lines.push_back(fmt::format("{} {} {}\n", line, outcome_mark, call.outcome));
    }
    std::ranges::sort(lines);
    return fmt::format("{}{}\n{}", baseline_heading, baseline_version, join(lines, ""));
}

std::optional<Baseline> parse_baseline(std::string_view text, std::string_view origin) {
    if (!trim(text).starts_with(baseline_heading)) {
        const auto suite = suite_from_json(text, origin);
        return suite ? std::optional(baseline_of(suite->calls)) : std::nullopt;
    }
    const std::string_view version =
        trim(split_lines(trim(text)).front().substr(baseline_heading.size()));
    if (version != baseline_version) {
        throw InputError(
            "{} is a baseline of version {}, and this program reads version {}; update the "
            "profiler",
            printable(origin), printable(version), baseline_version);
    }
    Baseline baseline;
    size_t number = 0;
    for (const std::string_view line : split_lines(text)) {
        ++number;
        try {
            parse_baseline_line(trim(line), baseline);
        } catch (const InputError& error) {
            throw InputError("{}:{}: {}; write the baseline again with {}", printable(origin),
                             number, error.what(), Setting::save_baseline);
        }
    }
    return baseline;
}

Baseline load_baseline(const std::filesystem::path& file) {
    if (std::error_code ignored; file != "-" && !std::filesystem::exists(file, ignored)) {
        throw InputError("there is no baseline {}; write it with {}", printable(file.string()),
                         Setting::save_baseline);
    }
    auto baseline = parse_baseline(read_text_file(file, "baseline"), file.string());
    if (!baseline) {
        throw InputError("{} is neither a baseline nor a saved suite; write one with {}",
                         printable(file.string()), Setting::save_baseline);
    }
    // Every gate would pass.
    if (baseline->empty())
        throw InputError("{} has no calls; write it again with {}", printable(file.string()),
                         Setting::save_baseline);
    return std::move(*baseline);
}

bool BaselineChange::is_new_failure() const {
    if (!base || !next || base->outcome == next->outcome) return false;
    // A baseline keeps only the outcome's text, where a vector too starts with a bracket.
    constexpr std::array label_starts{"[PANIC: ", "[TRAP: ", "[ERROR: ", "[STOPPED: "};
    return std::ranges::any_of(label_starts,
                               [&](const char* start) { return next->outcome.starts_with(start); });
}

bool BaselineComparison::passed() const {
    return std::ranges::all_of(
        changes, [](const BaselineChange& change) { return change.violations.empty(); });
}

BaselineComparison compare_baselines(const Baseline& base, const Baseline& next,
                                     std::span<const Gate> gates, bool is_partial) {
    std::map<std::string, BaselineChange> pairs;
    for (const auto& [name, call] : base) pairs[name].base = call;
    for (const auto& [name, call] : next) pairs[name].next = call;
    BaselineComparison comparison{{gates.begin(), gates.end()}};
    for (auto& [name, change] : pairs) {
        if (change.base == change.next) {
            ++comparison.unchanged;
        } else if (!change.next && is_partial) {
            ++comparison.not_run;
        } else {
            change.name = name;
            change.violations = violations_of(change, gates);
            comparison.changes.push_back(std::move(change));
        }
    }
    return comparison;
}

}  // namespace costprof::profile
