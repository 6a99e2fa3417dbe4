#pragma once

#include <set>
#include <string>
#include <vector>

#include "chain/chain.hpp"
#include "cli/baselines.hpp"
#include "cli/outputs.hpp"
#include "cli/terminal.hpp"
#include "profile/build.hpp"

namespace costprof::cli {

/// Takes each profiled call from a chain, writes its files and prints its summary.
class Presenter {
public:
    /// Checks the inputs and the outputs, so that no run is wasted. `request` must outlive it.
    Presenter(const Request& request, const scenario::Plan& plan,
              std::vector<std::string> call_names);

    chain::Session open_session(const StopToken& stop);
    void take(const chain::ProfiledCall& call, const chain::Session& session);
    void present(const profile::Profile& profile);
    void warn_of_missed_calls();
    void use_baselines(bool is_whole);
    ExitStatus finish();

    symbols::SymbolStore& store() { return m_store; }

private:
    [[nodiscard]] profile::BuildOptions build_options() const;
    void print(std::string_view text);
    void print_written(const std::vector<std::string>& files, std::string text);
    void warn_once(const std::string& message);

    const Request& m_request;
    std::vector<std::string> m_call_names;
    Outputs m_outputs;
    Baselines m_baselines;
    std::vector<profile::SuiteCall> m_calls;
    symbols::SymbolStore m_store{m_request.symbols.debug_builds, m_request.symbols.source_roots};
    report::TextStyle m_style;
    Progress m_progress;
    std::set<std::string> m_warned;
    bool m_has_printed = false;
    ExitStatus m_status = ExitStatus::done;
};

}  // namespace costprof::cli
