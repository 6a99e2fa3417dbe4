#pragma once

// `--baseline`, `--save-baseline` and `--fail-above`.

#include <optional>
#include <span>

#include "cli/request.hpp"
#include "profile/baseline.hpp"

namespace costprof::cli {

std::vector<profile::Gate> gates_of(const Request& request);

class Baselines {
public:
    /// Reads and checks all that the flags name, so that no run is wasted.
    explicit Baselines(const Request& request);

    /// Nothing without `--baseline`.
    [[nodiscard]] std::optional<profile::BaselineComparison> compare(
        std::span<const profile::SuiteCall> calls, bool is_partial) const;
    /// Adds the file to `written`. A run that ended early replaces no baseline.
    void save(std::span<const profile::SuiteCall> calls, bool is_whole,
              std::vector<std::string>& written) const;

private:
    const Request& m_request;
    std::vector<profile::Gate> m_gates;
    std::optional<profile::Baseline> m_base;
};

}  // namespace costprof::cli
