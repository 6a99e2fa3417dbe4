// Turns the words of a launch into the calls to debug, and reports them as the command would.

#include "cli/debugging.hpp"

#include <unistd.h>

#include <algorithm>

#include "api/plans.hpp"
#include "api/profiles.hpp"
#include "cli/command_line.hpp"
#include "cli/presenter.hpp"
#include "cli/profiling.hpp"
#include "cli/signals.hpp"
#include "cli/testing.hpp"
#include "dap/server.hpp"
#include "support/text.hpp"

namespace costprof::cli {
namespace {

/// The calls of flags, a scenario or `replay`.
class DebuggedCalls final : public dap::Debuggee {
public:
    DebuggedCalls(Request request, const StopToken& stop) : m_request(std::move(request)) {
        if (m_request.output.paths.empty()) m_request.output.paths = {"/dev/null"};
        if (!m_request.save_snapshot.empty())
            throw InputError("a debugger saves no state; leave out {}", Setting::save_snapshot);
        all_frames = m_request.symbols.all_frames;
        if (m_request.task == Task::replay) {
            const soroban::Replay replay = plan_replay(m_request);
            const scenario::Plan plan{.modules = replay.modules, .options = replay.options};
            m_session = m_presenter.emplace(m_request, plan, std::vector<std::string>{"replay"})
                            .open_session(stop);
            calls = {soroban::replay(replay, m_session)};
        } else {
            take_steps(plan_run(m_request), stop);
        }
    }

    symbols::SymbolStore& store() override { return m_presenter->store(); }

    void report(const chain::ProfiledCall& call) override { m_presenter->take(call, m_session); }

    int finish() override {
        m_presenter->use_baselines(true);
        return static_cast<int>(m_presenter->finish());
    }

private:
    void take_steps(const PlannedRun& run, const StopToken& stop) {
        if (run.wants_help) throw InputError("there is no call to debug; leave out --help");
        platform = run.platform;
        m_presenter.emplace(m_request, run.plan, api::call_names(run.plan, run.flags));
        m_session = m_presenter->open_session(stop);
        const auto opened = api::open_chain(platform, run.plan, m_session);
        // A canister's call may run for minutes, and the user must be able to pause it.
        const bool runs_last = platform == record::Platform::soroban;
        chain::run_steps(
            *opened, m_session,
            [&](chain::ProfiledCall call) {
                if (call.name.empty()) return report(call);
                calls.push_back(std::move(call));
            },
            runs_last);
    }

    Request m_request;
    std::optional<Presenter> m_presenter;
    chain::Session m_session;
};

/// The calls that a project's tests make.
class DebuggedTests final : public dap::Debuggee {
public:
    DebuggedTests(const Request& request, const StopToken& stop)
        : m_stop(stop), m_is_verbose(request.output.verbose) {
        if (!request.output.paths.empty() || !request.baseline.empty() ||
            !request.save_baseline.empty() || !request.flags.options.soroban.save_case.empty()) {
            throw InputError("a debugger makes no suite; leave out the flags for its files");
        }
        all_frames = request.symbols.all_frames;
        suite::TestCalls tests =
            suite::capture_calls(suite_request(request, stdout), m_store, stop);
        for (const std::string& warning : tests.warnings) warn(warning);
        if (tests.calls.empty()) {
            throw InputError(
                "the tests made no call of a contract that has Wasm; check the test's name after "
                "--");
        }
        calls = std::move(tests.calls);
        m_passed = tests.passed;
    }

    symbols::SymbolStore& store() override { return m_store; }

    void report(const chain::ProfiledCall& call) override {
        const profile::Profile profile =
            api::profile_of(call, m_store, {m_stop}, {.spelling = Spelling::flag});
        const auto detail = m_is_verbose ? report::Detail::verbose : report::Detail::quiet;
        say(stdout, report::summary(api::with_local_paths(profile), profile::Metric::cpu,
                                    {.detail = detail}));
    }

    int finish() override {
        return static_cast<int>(m_passed ? ExitStatus::done : ExitStatus::call_or_gate_failed);
    }

private:
    StopToken m_stop;
    bool m_is_verbose;
    bool m_passed = false;
    symbols::SymbolStore m_store;
};

/// `test` does not have this flag, since a suite's frames are always folded.
bool take_all_frames(std::vector<std::string>& words) {
    const auto dashes = std::ranges::find(words, "--");
    const auto flag = std::find(words.begin(), dashes, "--all-frames");
    if (flag == dashes || words.front() != "test") return false;
    words.erase(flag);
    return true;
}

std::unique_ptr<dap::Debuggee> launch(std::vector<std::string> words, const StopToken& stop) {
    const bool all_frames = take_all_frames(words);
    Request request = parse_command_line(words);
    request.symbols.all_frames |= all_frames;
    if (request.task == Task::test) return std::make_unique<DebuggedTests>(request, stop);
    if (request.task == Task::bench) {
        throw InputError("to debug a benchmark, call it: {} FILE {} __canbench__NAME",
                         Setting::wasm, Setting::fn);
    }
    if (request.task != Task::profile && request.task != Task::replay) {
        throw InputError("'{}' runs no call; give the words of a call, of `replay` or of `test`",
                         printable(words.front()));
    }
    return std::make_unique<DebuggedCalls>(std::move(request), stop);
}

}  // namespace

ExitStatus serve_debugger() {
    if (isatty(STDIN_FILENO) != 0)
        throw InputError("`debug` talks to an editor, which must start it; see docs/debugging.md");
    const StopToken stop = catch_interrupt();
    catch_termination(true);
    dap::serve(launch, stop);
    return ExitStatus::done;
}

}  // namespace costprof::cli
