#pragma once

// Which files a run writes, and in which formats.

#include <cstdio>
#include <optional>
#include <string>
#include <vector>

#include "cli/request.hpp"
#include "report/report.hpp"

namespace costprof::cli {

class Outputs {
public:
    /// Checks every path for each call that will be profiled, so that no run is wasted.
    Outputs(const OutputFlags& flags, const std::vector<std::string>& call_names);

    /// Returns the files written. An upgrade and the call after it may share an output, which
    /// then holds the first of them to fail, else the call.
    std::vector<std::string> write(const profile::Profile& profile);
    /// Standard output is written last, since it cannot be replaced.
    void finish() const;

    /// Standard output, unless a profile goes there.
    [[nodiscard]] FILE* text_stream() const { return m_text_stream; }

private:
    struct Output {
        std::string pattern;
        report::Format format;
    };

    std::vector<Output> m_outputs;
    profile::Metric m_metric;
    FILE* m_text_stream = stdout;
    std::string m_standard_output;
    std::optional<std::string> m_first_failed;
};

/// Prints the comparison, and writes it wherever the flags say.
void write_comparison(const profile::Comparison& comparison, const OutputFlags& flags);

}  // namespace costprof::cli
