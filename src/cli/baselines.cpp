#include "cli/baselines.hpp"

#include "cli/terminal.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace costprof::cli {

std::vector<profile::Gate> gates_of(const Request& request) {
    std::vector<profile::Gate> gates;
    gates.reserve(request.gates.size());
    for (const std::string& gate : request.gates) gates.push_back(profile::parse_gate(gate));
    return gates;
}

Baselines::Baselines(const Request& request) : m_request(request), m_gates(gates_of(request)) {
    if (!m_gates.empty() && request.baseline.empty()) {
        throw InputError("--fail-above has nothing to compare with; add --baseline FILE");
    }
    if (!request.baseline.empty()) m_base = profile::load_baseline(request.baseline);
}

std::optional<profile::BaselineComparison> Baselines::compare(
    std::span<const profile::SuiteCall> calls, bool is_partial) const {
    if (!m_base) return std::nullopt;
    // A filter that matches no test would pass every gate.
    auto comparison = profile::compare_baselines(*m_base, profile::baseline_of(calls), m_gates,
                                                 is_partial && !calls.empty());
    comparison.acceptance = fmt::format(
        "To accept these changes, run the command with --save-baseline {}, and commit that file.",
        shell_word(m_request.baseline));
    return comparison;
}

void Baselines::save(std::span<const profile::SuiteCall> calls, bool is_whole,
                     std::vector<std::string>& written) const {
    const std::filesystem::path& file = m_request.save_baseline;
    if (file.empty()) return;
    if (!is_whole)
        return warn(printable(file.string()) + " is not written, since the run ended early");
    write_file(file, profile::baseline_text(profile::baseline_of(calls)));
    written.push_back(file);
}

}  // namespace costprof::cli
