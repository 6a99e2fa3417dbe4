#pragma once

// Which files a run writes, and in which formats.

#include <cstdio>
#include <optional>
#include <string>
#include <vector>

#include "cli/request.hpp"
#include "report/report.hpp"

namespace costprof::cli {

/// Throws `InputError` if the flags ask for two.
report::Detail detail_of(const OutputFlags& flags);

class Outputs {
public:
    /// Checks that every path has a format, and can hold the calls that will be profiled. With
    /// `follow_upgrade`, an upgrade is profiled before them.
    Outputs(const OutputFlags& flags, const std::vector<std::string>& call_names,
            bool follow_upgrade = false);

    /// Returns the files written. An upgrade and the call after it may share an output, which
    /// then holds the first of them to fail, else the call. The other goes beside it, with its name
    /// before the ending.
    std::vector<std::string> write(const profile::Profile& profile);
    /// Standard output is written last, since it cannot be replaced.
    void finish() const;

    /// For each of those calls.
    [[nodiscard]] const std::vector<std::string>& paths() const { return m_paths; }
    /// Standard output, unless a profile goes there.
    [[nodiscard]] FILE* text_stream() const { return m_text_stream; }

private:
    struct Output {
        std::string pattern;
        report::Format format;
        std::string_view ending;
    };

    std::vector<Output> m_outputs;
    std::vector<std::string> m_paths;
    bool m_follow_upgrade;
    std::optional<profile::Metric> m_metric;
    FILE* m_text_stream = stdout;
    std::string m_standard_output;
    std::optional<std::string> m_first;
    std::optional<std::string> m_first_failed;
};

class SuiteOutputs {
public:
    /// Checks that every path has a format.
    explicit SuiteOutputs(const OutputFlags& flags);

    [[nodiscard]] bool has_html() const;
    /// Returns the files written. Without a path, one goes into `folder`.
    std::vector<std::string> write(const profile::Suite& suite,
                                   const profile::BaselineComparison* changes,
                                   const std::filesystem::path& folder) const;
    [[nodiscard]] FILE* text_stream() const { return m_text_stream; }

private:
    OutputFlags m_flags;
    FILE* m_text_stream;
};

/// Throws `InputError` if a path has no format.
void check_comparison_outputs(const OutputFlags& flags);

/// Prints a comparison of profiles or of baselines, and writes it wherever the flags say.
template <typename Comparison>
void write_comparison(const Comparison& comparison, const OutputFlags& flags);

}  // namespace costprof::cli
