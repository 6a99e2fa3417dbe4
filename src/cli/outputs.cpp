#include "cli/outputs.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <cctype>

#include "cli/terminal.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace costprof::cli {
namespace {
using report::ComparisonFormat;
using report::Format;
using report::SuiteFormat;

constexpr std::string_view name_mark = "{name}";

template <typename Kind>
struct NamedFormat {
    Kind format;
    std::string_view name;
    std::string_view ending;
};

/// The first is the default, and an ending comes before any shorter one that it ends in.
constexpr std::array<NamedFormat<Format>, 6> profile_formats{{
    {Format::svg, "svg", ".svg"},
    {Format::html, "html", ".html"},
    {Format::speedscope, "speedscope", ".speedscope.json"},
    {Format::json, "json", ".json"},
    {Format::folded, "folded", ".folded"},
    {Format::pprof, "pprof", ".pb.gz"},
}};

constexpr std::array<NamedFormat<ComparisonFormat>, 5> comparison_formats{{
    {ComparisonFormat::text, "text", ".txt"},
    {ComparisonFormat::markdown, "markdown", ".md"},
    {ComparisonFormat::svg, "svg", ".svg"},
    {ComparisonFormat::json, "json", ".json"},
    {ComparisonFormat::html, "html", ".html"},
}};

constexpr std::array<NamedFormat<SuiteFormat>, 5> suite_formats{{
    {SuiteFormat::html, "html", ".html"},
    {SuiteFormat::json, "json", ".json"},
    {SuiteFormat::markdown, "markdown", ".md"},
    {SuiteFormat::lcov, "lcov", ".info"},
    {SuiteFormat::text, "text", ".txt"},
}};

bool is_device(const std::string& path) {
    return path == "-" || path.starts_with("/dev/");
}

template <typename Formats>
auto format_for(const Formats& formats, const std::string& flag, const std::string& path) {
    std::string lower = path;
    for (char& letter : lower)
        letter = static_cast<char>(std::tolower(static_cast<uint8_t>(letter)));
    std::vector<std::string> endings;
    for (const auto& known : formats) {
        if (flag.empty() ? lower.ends_with(known.ending) : flag == known.name) return known;
        endings.emplace_back(known.ending);
    }
    if (is_device(path)) return formats.front();
    throw InputError(
        "cannot tell a format from the name '{}'; end it in one of {}, or add --format",
        printable(path), join(endings));
}

/// A canister's method can be called anything, but must not choose the folder.
std::string path_for(std::string pattern, std::string name) {
    name = printable(name);
    std::ranges::replace(name, '/', '_');
    if (name == "..") name = "__";
    for (size_t at = 0; (at = pattern.find(name_mark, at)) != std::string::npos;
         at += name.size()) {
        pattern.replace(at, name_mark.size(), name);
    }
    return pattern;
}

FILE* stream_beside(const std::vector<std::string>& paths) {
    const auto taken = std::ranges::count(paths, "-");
    if (taken > 1) throw InputError("--output - is given {} times; keep one", taken);
    return taken == 0 ? stdout : stderr;
}

}  // namespace

report::Detail detail_of(const OutputFlags& flags) {
    if (flags.verbose && flags.quiet)
        throw InputError("--verbose and --quiet exclude each other; give one");
    if (flags.quiet) return report::Detail::quiet;
    return flags.verbose ? report::Detail::verbose : report::Detail::brief;
}

Outputs::Outputs(const OutputFlags& flags, const std::vector<std::string>& call_names,
                 bool follow_upgrade)
    : m_follow_upgrade(follow_upgrade), m_metric(flags.metric) {
    const bool several = call_names.size() > 1;
    std::vector<std::string> patterns = flags.paths;
    if (patterns.empty()) {
        patterns.push_back(fmt::format("profile{}{}", several ? "-{name}" : "",
                                       format_for(profile_formats, flags.format, "-").ending));
    }
    m_text_stream = stream_beside(patterns);
    for (const std::string& pattern : patterns) {
        const auto [format, format_name, ending] =
            format_for(profile_formats, flags.format, pattern);
        if (several && pattern.find(name_mark) == std::string::npos && pattern != "/dev/null") {
            throw InputError(
                "{} calls are profiled ({}), but '{}' can hold one; put {{name}} in "
                "the output's name",
                call_names.size(), printable(first_few(call_names)), printable(pattern));
        }
        if (pattern == "-" && format == Format::pprof && isatty(STDOUT_FILENO) != 0) {
            throw InputError("pprof's format is binary; write it to a file or a pipe");
        }
        for (const std::string& name : call_names) m_paths.push_back(path_for(pattern, name));
        m_outputs.push_back({pattern, format, ending});
    }
}

std::vector<std::string> Outputs::write(const profile::Profile& profile) {
    if (profile.failure && !m_first_failed) m_first_failed = profile.name;
    if (!m_first) m_first = profile.name;
    const bool takes_shared_outputs = m_first_failed ? m_first_failed == profile.name
                                                     : !m_follow_upgrade || m_first != profile.name;
    std::vector<std::string> written;
    for (const Output& output : m_outputs) {
        std::string pattern = output.pattern;
        if (!takes_shared_outputs && pattern.find(name_mark) == std::string::npos) {
            if (is_device(pattern)) continue;
            const size_t ending = pattern.ends_with(output.ending)
                                      ? output.ending.size()
                                      : std::filesystem::path(pattern).extension().string().size();
            pattern.insert(pattern.size() - ending, fmt::format("-{}", name_mark));
        }
        std::string content = report::render(profile, output.format, m_metric);
        if (pattern == "-") {
            m_standard_output = std::move(content);
        } else {
            write_file(written.emplace_back(path_for(pattern, profile.name)), content);
        }
    }
    return written;
}

void Outputs::finish() const {
    write_standard_output(m_standard_output);
}

SuiteOutputs::SuiteOutputs(const OutputFlags& flags)
    : m_flags(flags), m_text_stream(stream_beside(flags.paths)) {
    for (const std::string& path : flags.paths) format_for(suite_formats, flags.format, path);
}

bool SuiteOutputs::has_html() const {
    const auto is_html = [&](const std::string& path) {
        return format_for(suite_formats, m_flags.format, path).format == SuiteFormat::html;
    };
    return m_flags.paths.empty() ? is_html("-") : std::ranges::any_of(m_flags.paths, is_html);
}

std::vector<std::string> SuiteOutputs::write(const profile::Suite& suite,
                                             const profile::BaselineComparison* changes,
                                             const std::filesystem::path& folder) const {
    std::vector<std::string> paths = m_flags.paths;
    if (paths.empty()) {
        std::filesystem::create_directories(folder);
        paths.push_back(
            folder / fmt::format("suite{}", format_for(suite_formats, m_flags.format, "-").ending));
    }
    for (const std::string& path : paths) {
        const SuiteFormat format = format_for(suite_formats, m_flags.format, path).format;
        const std::string content =
            report::render_suite(suite, changes, format, m_flags.metric, {});
        path == "-" ? write_standard_output(content) : write_file(path, content);
    }
    std::erase(paths, "-");
    return paths;
}

void check_comparison_outputs(const OutputFlags& flags) {
    for (const std::string& path : flags.paths) format_for(comparison_formats, flags.format, path);
}

template <typename Comparison>
void write_comparison(const Comparison& comparison, const OutputFlags& flags) {
    const auto render = [&](ComparisonFormat format, bool colour) {
        return report::render_comparison(comparison, format, flags.metric, {.colour = colour});
    };
    FILE* stream = stream_beside(flags.paths);
    for (const std::string& path : flags.paths) {
        const auto content =
            render(format_for(comparison_formats, flags.format, path).format, false);
        path == "-" ? write_standard_output(content) : write_file(path, content);
    }
    const std::string shown = flags.paths.empty() ? flags.format : "";
    say(stream, render(format_for(comparison_formats, shown, "-").format, shows_colour(stream)));
}

template void write_comparison(const profile::Comparison&, const OutputFlags&);
template void write_comparison(const profile::BaselineComparison&, const OutputFlags&);

}  // namespace costprof::cli
