#include "profile/difference.hpp"

#include <algorithm>
#include <array>
#include <iterator>
#include <map>
#include <set>
#include <sstream>

#include "profile/names.hpp"
#include "profile/queries.hpp"
#include "support/text.hpp"

namespace costprof::profile {
namespace {

/// A part of a symbol that changes with the build: a prefix, a run of hex digits, a suffix.
struct SymbolHash {
    std::string_view prefix;
    size_t fewest_digits;
    std::string_view suffix;
};

constexpr std::array<SymbolHash, 4> symbol_hashes{{
    {"::h", 16, ""},    // Rust's legacy scheme, demangled
    {"17h", 16, "E"},   // the same, not demangled
    {"[", 12, "]"},     // a crate in Rust's v0 scheme
    {".llvm.", 1, ""},  // a local symbol that link-time optimisation promoted
}};

void erase_symbol_hash(std::string& name, const SymbolHash& hash) {
    for (size_t at = name.find(hash.prefix); at != std::string::npos;
         at = name.find(hash.prefix, at)) {
        const size_t digits = at + hash.prefix.size();
        const size_t end =
            std::min(name.find_first_not_of("0123456789abcdef", digits), name.size());
        if (end - digits >= hash.fewest_digits &&
            std::string_view(name).substr(end).starts_with(hash.suffix)) {
            name.erase(at, end + hash.suffix.size() - at);
        } else {
            at = digits;
        }
    }
}

std::vector<Change> largest_first(std::vector<Change> changes) {
    std::erase_if(changes, [](const Change& change) { return change.size() == 0; });
    std::ranges::stable_sort(changes, std::greater(), &Change::size);
    return changes;
}

struct ComparedLine {
    std::string function;
    std::string place;
    std::string source;
    /// Counted from the function's own first line.
    int64_t position = 0;
    uint64_t cost = 0;
    bool is_paired = false;
};

std::vector<ComparedLine> lines_to_compare(const Profile& profile, Metric metric) {
    std::vector<LineCost> costs = by_line(profile);
    std::ranges::sort(costs, {}, &LineCost::at);
    const SourceLines sources(profile);
    std::vector<ComparedLine> lines;
    for (const LineCost& line : costs) {
        if (line.self[metric] == 0) continue;
        const Frame& frame = profile.frames[line.frame];
        lines.push_back({stable_name(frame), location_text(profile, line.at),
                         std::string(trim(sources.at(line.at))),
                         int64_t{line.at.line} - frame.declared.line, line.self[metric]});
    }
    return lines;
}

/// A key that two lines of one function must share to be paired; empty if it is not known.
using Likeness = std::string (*)(const ComparedLine&);

/// Most reliable first: same text and cost, same text, same cost, same position in the function.
constexpr std::array<Likeness, 4> likenesses{
    [](const ComparedLine& line) { return line.source + " " + std::to_string(line.cost); },
    [](const ComparedLine& line) { return line.source; },
    [](const ComparedLine& line) { return std::to_string(line.cost); },
    [](const ComparedLine& line) { return std::to_string(line.position); },
};

/// Whether one may be an edit of the other: at least half of their words are in both. Lines whose
/// text is not known may be.
bool are_related(const ComparedLine& first, const ComparedLine& second) {
    const auto words_in = [](std::string text) {
        std::ranges::replace_if(
            text, [](unsigned char letter) { return std::isalnum(letter) == 0 && letter != '_'; },
            ' ');
        std::istringstream words(text);
        return std::set<std::string>(std::istream_iterator<std::string>(words), {});
    };
    if (first.source.empty() || second.source.empty() || first.source == second.source) return true;
    std::set<std::string> all = words_in(first.source);
    std::set<std::string> shared = words_in(second.source);
    all.merge(shared);
    return !shared.empty() && 2 * shared.size() >= all.size();
}

void pair_lines(std::vector<ComparedLine>& base, std::vector<ComparedLine>& next, Likeness likeness,
                std::vector<Change>& changes) {
    std::multimap<std::pair<std::string, std::string>, ComparedLine*> unpaired;
    for (ComparedLine& line : base) {
        if (line.is_paired || likeness(line).empty()) continue;
        unpaired.emplace(std::pair(line.function, likeness(line)), &line);
    }
    for (ComparedLine& line : next) {
        if (line.is_paired) continue;
        const auto [begin, end] = unpaired.equal_range({line.function, likeness(line)});
        const auto match = std::find_if(
            begin, end, [&](const auto& other) { return are_related(*other.second, line); });
        if (match == end) continue;
        changes.push_back({line.place, line.source, match->second->cost, line.cost});
        line.is_paired = match->second->is_paired = true;
        unpaired.erase(match);
    }
}

}  // namespace

uint64_t Change::size() const {
    const uint64_t before = base.value_or(0);
    const uint64_t after = next.value_or(0);
    return std::max(before, after) - std::min(before, after);
}

std::string stable_name(const Frame& frame) {
    Frame plain = frame;
    for (const SymbolHash& hash : symbol_hashes) erase_symbol_hash(plain.function, hash);
    return short_name(plain);
}

std::vector<Change> function_changes(const Profile& base, const Profile& next, Metric metric) {
    std::map<std::string, Change> by_name;
    const auto add = [&](const Profile& profile, std::optional<uint64_t> Change::* side) {
        for (const FunctionCost& function : by_function(profile)) {
            const std::string name = stable_name(profile.frames[function.frame]);
            Change& change = by_name.try_emplace(name, Change{name}).first->second;
            change.*side = (change.*side).value_or(0) + function.self[metric];
        }
    };
    add(base, &Change::base);
    add(next, &Change::next);
    std::vector<Change> changes;
    changes.reserve(by_name.size());
    for (auto& [name, change] : by_name) changes.push_back(std::move(change));
    return largest_first(std::move(changes));
}

std::vector<Change> line_changes(const Profile& base, const Profile& next, Metric metric) {
    std::vector<ComparedLine> before = lines_to_compare(base, metric);
    std::vector<ComparedLine> after = lines_to_compare(next, metric);
    std::vector<Change> changes;
    for (const Likeness likeness : likenesses) pair_lines(before, after, likeness, changes);
    for (const ComparedLine& line : after) {
        if (!line.is_paired) changes.push_back({line.place, line.source, std::nullopt, line.cost});
    }
    for (const ComparedLine& line : before) {
        if (!line.is_paired) changes.push_back({line.place, line.source, line.cost, std::nullopt});
    }
    return largest_first(std::move(changes));
}

}  // namespace costprof::profile
