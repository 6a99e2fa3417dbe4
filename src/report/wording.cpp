#include "report/wording.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "support/text.hpp"

namespace costprof::report {
namespace {

bool starts_code_point(char byte) {
    return (byte & 0xc0) != 0x80;
}

}  // namespace

MetricWords words_for(Metric metric, profile::Platform platform) {
    const std::array<MetricWords, all_metrics.size()> words{{
        {"cpu", "CPU", "instructions"},
        {"memory", "Memory", "bytes"},
        {"hostcalls", "Host calls", "host calls"},
        {"fee", "Fee", platform == profile::Platform::soroban ? "stroops" : "cycles"},
    }};
    return words.at(static_cast<size_t>(metric));
}

double share_of(uint64_t part, uint64_t whole) {
    return whole == 0 ? 0 : static_cast<double>(part) / static_cast<double>(whole);
}

std::string percent(double share) {
    const double tenths = std::round(share * 1000);
    return share > 0 && tenths == 0 ? "<0.1%" : fmt::format("{:.1f}%", tenths / 10);
}

std::string signed_change(uint64_t base, uint64_t next) {
    if (base == next) return "0";
    return next > base ? "+" + with_commas(next - base) : "-" + with_commas(base - next);
}

std::string relative_change(uint64_t base, uint64_t next) {
    if (base == next || base == 0) return {};
    const std::string size = percent(share_of(std::max(base, next) - std::min(base, next), base));
    return size.starts_with('<') ? size : (next > base ? "+" : "-") + size;
}

std::string counted(uint64_t count, std::string_view noun) {
    return fmt::format("{} {}{}", with_commas(count), noun, count == 1 ? "" : "s");
}

std::string title_of(const profile::Profile& profile) {
    return profile.facts.call.empty() ? profile.name : profile.facts.call;
}

std::string chain_of(const profile::Profile& profile) {
    const profile::Facts& facts = profile.facts;
    const std::string chain =
        facts.platform == profile::Platform::soroban ? "Soroban" : "Internet Computer";
    return facts.schedule.empty() ? chain : chain + ", " + facts.schedule;
}

std::string file_label(const profile::Profile& profile, profile::FileId id) {
    const profile::SourceFile& file = profile.files[id];
    if (std::ranges::count(profile.files, file.path, &profile::SourceFile::path) == 1)
        return file.path;
    // Two crates of one contract may each have a "src/lib.rs" too.
    const auto earlier = std::count_if(
        profile.files.begin(), profile.files.begin() + id, [&](const profile::SourceFile& other) {
            return other.path == file.path && other.contract == file.contract;
        });
    return fmt::format("[{}{}] {}", file.contract,
                       earlier == 0 ? "" : fmt::format(" #{}", earlier + 1), file.path);
}

size_t text_width(std::string_view text) {
    return static_cast<size_t>(std::ranges::count_if(text, starts_code_point));
}

std::string_view first_characters(std::string_view text, size_t count) {
    for (size_t at = 0; at < text.size(); ++at) {
        if (starts_code_point(text[at]) && count-- == 0) return text.substr(0, at);
    }
    return text;
}

std::string clipped(std::string_view text, size_t width) {
    if (text_width(text) <= width) return std::string(text);
    return width == 0 ? "" : std::string(first_characters(text, width - 1)) + "…";
}

std::vector<std::string> wrapped(std::string_view text, size_t width, size_t most_lines) {
    std::vector<std::string> lines;
    while (lines.size() + 1 < most_lines && text_width(text) > width) {
        const size_t space = first_characters(text, width + 1).rfind(' ');
        const bool at_space = space != std::string_view::npos && space != 0;
        lines.emplace_back(at_space ? text.substr(0, space) : first_characters(text, width));
        text.remove_prefix(lines.back().size() + (at_space ? 1 : 0));
    }
    if (!text.empty()) lines.push_back(clipped(text, width));
    return lines;
}

std::string expand_tabs(std::string_view text) {
    std::string expanded;
    for (const char letter : text) {
        expanded.append(letter == '\t' ? 4 : 1, letter == '\t' ? ' ' : letter);
    }
    return expanded;
}

std::string markup_text(std::string_view text) {
    constexpr std::string_view special = "&<>\"'";
    constexpr std::array entities{"&amp;", "&lt;", "&gt;", "&quot;", "&#39;"};
    std::string escaped;
    for (const char letter : printable(text)) {
        if (const size_t index = special.find(letter); index != std::string_view::npos) {
            escaped += entities.at(index);
        } else {
            escaped += letter;
        }
    }
    return escaped;
}

}  // namespace costprof::report
