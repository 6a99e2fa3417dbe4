#include "suite/tests.hpp"

#include <algorithm>

#include "build/scratch.hpp"
#include "report/wording.hpp"
#include "soroban/ledger/state.hpp"
#include "suite/coverage.hpp"
#include "suite/modules.hpp"
#include "suite/replay.hpp"
#include "support/text.hpp"
#include "symbols/matching/builds.hpp"

namespace costprof::suite {
namespace {

namespace fs = std::filesystem;
using soroban::TestLog;
using End = build::TestRun::End;

std::string test_names(const std::vector<TestLog>& logs, bool (*is_meant)(const TestLog&)) {
    constexpr size_t most = 3;
    std::vector<std::string> names;
    for (const TestLog& log : logs) {
        if (is_meant(log)) names.push_back(printable(log.test));
    }
    return first_few(names, most);
}

class TestProfiler {
public:
    explicit TestProfiler(const Request& request) : m_request(request) {
        // A bad setting is found before anything is compiled.
        soroban::LedgerState state = soroban::fresh_state();
        soroban::apply_options(state, request.options);
        soroban::instruction_ceiling(request.options);
    }

    void build() {
        build::Request wanted = m_request.build;
        std::ranges::copy(build::packages_in(m_request.tests.arguments),
                          std::back_inserter(wanted.packages));
        m_project = build_modules(wanted);
        if (m_modules.empty() && !m_unbuilt.empty()) throw InputError("{}", m_unbuilt.front());
        for (const fs::path& file : m_modules) m_covered.insert(file);
        for (const fs::path& file : m_project.foreign_imports) m_imports.try_emplace(file);
        for (const build::Package& package : m_project.packages) {
            for (const fs::path& file : package.imported_as) m_imports.try_emplace(file);
        }
    }

    void run_tests(const StopToken& stop) {
        m_run = build::run_cargo_test(m_request.build, m_project, m_request.tests, m_capture.path(),
                                      stop);
        m_logs = soroban::list_test_logs(m_capture.path());
        for (TestLog& log : m_logs) {
            if (log.drew_without_seed && !stop.stop_requested()) capture_reseeded(log, stop);
            m_native_types.insert(log.native_types.begin(), log.native_types.end());
        }
        build_other_members();
    }

    Profiled replay(const StopToken& stop) {
        const fs::path folder = m_project.target_directory / symbols::build_folder;
        const fs::path modules = m_modules.empty() ? folder : m_modules.front().parent_path();
        symbols::SymbolStore store;
        const soroban::TestContracts contracts = contracts_of_tests(store);
        profile::Suite suite{.tests = m_run.tests, .passed = m_run.passed};
        Replay replay{m_request, contracts, store, {}, modules, folder / "failed", stop};
        fs::remove_all(replay.failed_cases);
        list_failed_tests(suite, replay);

        profile::ProfileMerger merged;
        replay_calls(replay, m_logs, suite, merged);
        std::vector<record::Code> covered;
        for (const auto& [hash, module] : contracts.modules) {
            if (m_covered.contains(module.code.file)) covered.push_back(module.code);
        }
        std::ranges::sort(covered, {}, &record::Code::file);
        suite.coverage = line_coverage(covered, store, merged);
        suite.merged = std::move(merged.sum);
        suite.is_whole = m_run.end == End::whole && !stop.stop_requested();
        for (const std::string& error : m_unbuilt)
            suite.warnings.push_back(error + ". Without Wasm, it counts as a mock");
        note_limits(suite);
        note_early_end(suite, stop);
        return {std::move(suite), folder};
    }

    TestCalls keep(symbols::SymbolStore& store, const StopToken& stop) {
        TestCalls kept = keep_calls(m_request, contracts_of_tests(store), m_logs, stop);
        kept.passed = m_run.passed;
        return kept;
    }

private:
    soroban::TestContracts contracts_of_tests(symbols::SymbolStore& store) const {
        soroban::TestContracts contracts = match_contracts(m_modules, m_native_types, store);
        match_imports(m_imports, contracts);
        return contracts;
    }

    build::Project build_modules(build::Request wanted) {
        wanted.for_tests = true;
        return build::build_project(wanted, [&](const build::Built& built) {
            if (built.file.empty()) return m_unbuilt.push_back(built.warnings.front());
            if (std::ranges::count(m_modules, built.file) == 0) m_modules.push_back(built.file);
            for (const fs::path& file : built.stands_for) m_imports[file] = built.file;
            if (m_request.on_built) m_request.on_built(built);
        });
    }

    [[nodiscard]] bool is_tried(const std::string& package) const {
        return std::ranges::count(m_project.packages, package, &build::Package::name) != 0;
    }

    /// One member's tests may run another natively, which is then no mock.
    void build_other_members() {
        std::set<std::string> packages;
        for (const std::string& type : m_native_types) {
            const auto member = m_project.members.find(crate_of_type(type));
            if (member != m_project.members.end() && !is_tried(member->second))
                packages.insert(member->second);
        }
        if (packages.empty()) return;
        build::Request wanted = m_request.build;
        wanted.packages.assign(packages.begin(), packages.end());
        wanted.features.clear();
        build_modules(wanted);
    }

    /// The verdict stays that of the first run. If the second ends otherwise, the test needs its
    /// own draws, and the first run's calls are kept.
    void capture_reseeded(TestLog& log, const StopToken& stop) {
        const fs::path folder = fs::path(log.file).replace_extension("again");
        fs::create_directory(folder);
        const bool passed = build::run_reseeded({log.test, log.package, log.program, log.directory},
                                                m_request.tests, folder, stop);
        const std::vector<TestLog> again = soroban::list_test_logs(folder);
        if (passed != m_run.failed.contains(log.test) && again.size() == 1 &&
            again.front().has_ended)
            log = again.front();
    }

    void list_failed_tests(profile::Suite& suite, Replay& replay) const {
        for (const std::string& name : m_run.failed) {
            const auto namesakes = std::ranges::equal_range(m_logs, name, {}, &TestLog::test);
            const size_t listed = suite.failed_tests.size();
            for (const TestLog& log : namesakes) {
                // Cargo does not say which package's test it was.
                if (namesakes.size() > 1 && !log.has_panicked) continue;
                replay.failed[&log] = suite.failed_tests.size();
                suite.failed_tests.push_back({log.package, name});
            }
            if (suite.failed_tests.size() == listed) suite.failed_tests.push_back({"", name});
        }
    }

    void note_limits(profile::Suite& suite) const {
        if (const auto count = std::ranges::count(m_logs, true, &TestLog::uses_as_contract);
            count != 0) {
            suite.not_profiled.push_back(
                fmt::format("Code under `as_contract`, in {}: it is no call of a module. The calls "
                            "that it makes are profiled.",
                            report::counted(static_cast<uint64_t>(count), "test")));
        }
        if (const std::string capped =
                test_names(m_logs, [](const TestLog& log) { return log.is_capped; });
            !capped.empty()) {
            suite.not_profiled.push_back(fmt::format(
                "The later calls of {}: a test keeps its first {}, or 32 MiB of them. {} changes "
                "the number.",
                capped, report::counted(m_request.tests.most_calls, "call"), Setting::most_calls));
        }
        for (std::string& sentence : suite.not_profiled)
            sentence = spell_settings(sentence, Spelling::flag);
    }

    void note_early_end(profile::Suite& suite, const StopToken& stop) const {
        std::string unfinished =
            test_names(m_logs, [](const TestLog& log) { return !log.has_ended; });
        if (!unfinished.empty()) unfinished = " in " + unfinished;
        const auto warn = [&](const std::string& cause) {
            suite.warnings.push_back(
                spell_settings(cause + ". The calls up to there are profiled", Spelling::flag));
        };
        if (m_run.end == End::aborted) warn("a test program aborted" + unfinished);
        if (m_run.end == End::interrupted) warn("the tests were interrupted" + unfinished);
        if (m_run.end == End::hung) {
            warn(
                fmt::format("the tests seem to hang{}, and were ended after {} s without a word; "
                            "{} sets that time",
                            unfinished, m_request.tests.timeout, Setting::test_timeout));
        }
        if (stop.stop_requested()) warn("the replay was interrupted");
    }

    const Request& m_request;
    build::Scratch m_capture;
    build::Project m_project;
    std::vector<fs::path> m_modules;
    Imports m_imports;
    /// Those that were asked for, and not built only because a test ran them.
    std::set<fs::path> m_covered;
    /// Why each of the others has no module.
    std::vector<std::string> m_unbuilt;
    build::TestRun m_run;
    std::vector<TestLog> m_logs;
    std::set<std::string> m_native_types;
};

}  // namespace

Profiled profile_tests(const Request& request, const std::function<StopToken()>& next_stop) {
    TestProfiler profiler(request);
    profiler.build();
    profiler.run_tests(next_stop());
    return profiler.replay(next_stop());
}

TestCalls capture_calls(const Request& request, symbols::SymbolStore& store,
                        const StopToken& stop) {
    TestProfiler profiler(request);
    profiler.build();
    profiler.run_tests(stop);
    return profiler.keep(store, stop);
}

}  // namespace costprof::suite
