#include "suite/benchmarks.hpp"

#include <algorithm>
#include <mutex>

#include "api/profiles.hpp"
#include "build/toolchain.hpp"
#include "icp/steps/benchmarks.hpp"
#include "icp/system/load_code.hpp"
#include "profile/merge.hpp"
#include "project/canbench.hpp"
#include "report/report.hpp"
#include "suite/coverage.hpp"
#include "support/parallel.hpp"
#include "support/text.hpp"
#include "symbols/matching/builds.hpp"

namespace costprof::suite {
namespace {
namespace fs = std::filesystem;

/// Up to this release canbench runs PocketIC 13 or older, which count as the network did that day.
constexpr std::pair newest_known_canbench{0L, 7L};
constexpr std::string_view canbench_prices_day = "2026-05-06";

bool has_known_prices(const std::string& version) {
    char* end = nullptr;
    const long major = std::strtol(version.c_str(), &end, 10);
    const long minor = *end == '.' ? std::strtol(end + 1, nullptr, 10) : 0;
    return std::pair(major, minor) <= newest_known_canbench;
}

Command build_command(const project::Canbench& canbench, const fs::path& directory) {
    // Standard output may be for a report.
    return {.words = {"bash", "-c", "exec >&2\n" + canbench.build_command},
            .directory = directory,
            .shares_error = true};
}

/// Runs the build again with debug information, in a target folder of its own. The module that is
/// measured stays the project's own. A failure costs only the lines.
void build_with_symbols(const project::Canbench& canbench, const build::Project& project,
                        const fs::path& target) {
    Command command = build_command(canbench, project.directory);
    command.environment = build::find_toolchain(project, build::Product::canister).environment;
    command.environment["CARGO_TARGET_DIR"] = target;
    run_command(command);
}

/// Lends each thread an installed canister.
class RunnerPool {
public:
    RunnerPool(const icp::BenchmarkSetup& setup, StopToken stop)
        : m_setup(setup), m_stop(std::move(stop)) {}

    icp::BenchmarkRunner::Run run(const std::string& name) {
        std::unique_lock lock(m_mutex);
        std::unique_ptr<icp::BenchmarkRunner>& own = m_runners[std::this_thread::get_id()];
        lock.unlock();
        if (!own) own = std::make_unique<icp::BenchmarkRunner>(m_setup, m_stop);
        return own->run(name);
    }

private:
    const icp::BenchmarkSetup& m_setup;
    StopToken m_stop;
    std::mutex m_mutex;
    std::map<std::thread::id, std::unique_ptr<icp::BenchmarkRunner>> m_runners;
};

class BenchmarkProfiler {
public:
    explicit BenchmarkProfiler(const BenchRequest& request)
        : m_request(request), m_canbench(project::read_canbench(request.directory)) {
        choose_prices();
        m_setup.init_argument = m_canbench.init_argument;
        m_setup.variables = m_canbench.variables;
        m_setup.max_instructions = request.options.max_instructions;
    }

    void build() {
        if (!m_canbench.build_command.empty() &&
            run_command(build_command(m_canbench, m_request.directory)).status != 0) {
            throw InputError("the build_cmd of canbench.yml failed; its errors are above");
        }
        const fs::path& file = m_canbench.module;
        m_setup.name = (file.extension() == ".gz" ? file.stem() : file).stem();
        m_setup.code = icp::hashed_module(wasm::read_module_file(file), file);
        if (!m_canbench.stable_memory.empty()) {
            m_setup.stable_memory =
                std::make_shared<const icp::MemoryImage>(m_canbench.stable_memory, "stable memory");
        }
        choose_benchmarks();
        find_symbols();
    }

    Profiled run(const StopToken& stop) {
        RunnerPool runners(m_setup, stop);
        size_t next = 0;
        map_in_order(
            [&] {
                const bool has_more = next < m_names.size() && !stop.stop_requested();
                return has_more ? std::optional(m_names[next++]) : std::nullopt;
            },
            [&](const std::string& name) { return describe(name, runners.run(name)); },
            [&](Result result) {
                // A stop looks like the benchmark's own failure.
                if (!stop.stop_requested()) take(std::move(result));
            });
        m_suite.coverage = line_coverage({m_setup.code}, *m_store, m_merged);
        m_suite.merged = std::move(m_merged.sum);
        m_suite.tests = m_suite.calls.size();
        m_suite.passed = m_suite.failed_tests.empty();
        m_suite.is_whole = m_suite.calls.size() == m_names.size();
        if (!m_suite.is_whole) m_suite.warnings.emplace_back("the benchmarks were interrupted");
        return {std::move(m_suite), m_folder};
    }

private:
    struct Result {
        profile::Profile profile;
        profile::SuiteCall call;
        std::string page;
    };

    void choose_prices() {
        const icp::Prices& recorded = icp::prices_on(canbench_prices_day);
        const std::string& given = m_request.options.icp.prices;
        m_setup.prices = given.empty() ? recorded : icp::prices_on(given);
        const std::string file = m_canbench.results_file.filename();
        const bool is_known = has_known_prices(m_canbench.version);
        if (!is_known && given.empty()) {
            warn(fmt::format(
                "{} is from canbench {}, whose prices are not known; those of {} are "
                "assumed, and {} gives others",
                file, printable(m_canbench.version), canbench_prices_day, Setting::prices));
        }
        if (is_known && !m_canbench.results.empty() &&
            m_setup.prices.touched_page != recorded.touched_page) {
            warn(fmt::format("{} was recorded under other prices, so it is not compared", file));
            m_canbench.results.clear();
        }
        if (m_setup.prices.touched_page != 0)
            warn(
                "under these prices canbench's figures include page charges, which are an "
                "estimate");
        m_suite.benchmarks = {.results_file = m_canbench.results.empty() ? "" : file};
    }

    void choose_benchmarks() {
        const std::string file = printable(m_canbench.module.string());
        const std::vector<std::string> all = with_context(
            file, [&] { return icp::benchmark_names(*wasm::decode(m_setup.code.bytes)); });
        if (all.empty()) {
            throw InputError(
                "{} has no benchmark; build it with the feature that has the #[bench] "
                "functions",
                file);
        }
        std::ranges::copy_if(all, std::back_inserter(m_names), [&](const std::string& name) {
            return name.find(m_request.pattern) != std::string::npos;
        });
        if (m_names.empty()) {
            constexpr size_t listed = 10;
            throw InputError("no benchmark has '{}' in its name; there are {}{}",
                             printable(m_request.pattern), printable(first_few(all, listed)),
                             suggestion(m_request.pattern, all));
        }
    }

    void find_symbols() {
        std::vector<fs::path> debug_builds = m_request.debug_builds;
        const auto project = build::enclosing_project(m_request.directory);
        m_folder =
            project ? project->target_directory / symbols::build_folder : m_request.directory;
        if (project && debug_builds.empty() && !m_canbench.build_command.empty() &&
            !symbols::carried_symbols(m_setup.code.bytes).debug) {
            const fs::path target = m_folder / "cargo";
            build_with_symbols(m_canbench, *project, target);
            if (std::error_code ignored; fs::exists(target, ignored))
                debug_builds.push_back(symbols::as_typed(target));
        }
        m_store.emplace(std::move(debug_builds));
        m_store->offered_builds();
    }

    /// For any thread.
    Result describe(const std::string& name, const icp::BenchmarkRunner::Run& run) {
        Result result{
            profile::build(run.record, name, *m_store, {m_request.all_frames, Spelling::flag})};
        profile::SuiteCall& call = result.call =
            profile::suite_call(result.profile, result.profile.facts.call);
        call.test = name;
        call.canbench = run.result;
        if (const auto known = m_canbench.results.find(name); known != m_canbench.results.end()) {
            call.recorded = known->second;
            if (call.recorded != call.canbench)
                call.differences.push_back("It differs from " + m_suite.benchmarks->results_file);
        }
        if (m_request.pages)
            result.page = report::packed_page(result.profile, call, *m_request.pages);
        return result;
    }

    void take(Result result) {
        const profile::Profile& profile = result.profile;
        for (const std::string& warning : profile.facts.warnings) warn(warning);
        // They are the same for every benchmark, and explain a flamegraph without lines.
        for (const std::string& note : profile.facts.notes) {
            if (note.starts_with("No source lines")) warn(note);
        }
        if (m_suite.calls.empty()) {
            m_merged.sum.facts.platform = profile.facts.platform;
            m_merged.sum.facts.schedule = profile.facts.schedule;
        }
        m_merged.add(profile, {{m_setup.name, m_setup.name}});
        // A benchmark is no call that the network's limits would bind.
        result.call.used.clear();
        result.call.page = m_suite.pages.size();
        m_suite.pages.push_back(std::move(result.page));
        if (profile.failure) {
            m_suite.failed_tests.push_back(
                {"", result.call.test,
                 std::string(trim(report::failure_text(api::with_local_paths(profile)))),
                 fmt::format("soroban-cost-profiler bench {} {}", shell_word(m_request.directory),
                             shell_word(result.call.test))});
        }
        m_suite.calls.push_back(std::move(result.call));
        if (m_request.on_run) m_request.on_run(m_suite.calls.size(), m_names.size());
    }

    void warn(const std::string& text) {
        const std::string warning = spell_settings(text, Spelling::flag);
        if (std::ranges::count(m_suite.warnings, warning) == 0) m_suite.warnings.push_back(warning);
    }

    const BenchRequest& m_request;
    project::Canbench m_canbench;
    icp::BenchmarkSetup m_setup;
    std::vector<std::string> m_names;
    fs::path m_folder;
    std::optional<symbols::SymbolStore> m_store;
    profile::Suite m_suite;
    profile::ProfileMerger m_merged;
};

}  // namespace

Profiled profile_benchmarks(const BenchRequest& request,
                            const std::function<StopToken()>& next_stop) {
    BenchmarkProfiler profiler(request);
    profiler.build();
    return profiler.run(next_stop());
}

}  // namespace costprof::suite
