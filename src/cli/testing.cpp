#include "cli/testing.hpp"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <system_error>
#include <utility>

#include "build/probe.hpp"
#include "cli/baselines.hpp"
#include "cli/file_checks.hpp"
#include "cli/outputs.hpp"
#include "cli/signals.hpp"
#include "cli/terminal.hpp"
#include "project/canbench.hpp"
#include "suite/benchmarks.hpp"
#include "support/error.hpp"
#include "support/process.hpp"
#include "support/text.hpp"
#include "symbols/matching/builds.hpp"

namespace costprof::cli {
namespace {

suite::Profiled run_suite(const Request& request, const SuiteOutputs& outputs) {
    Progress progress;
    suite::Request wanted = suite_request(request, outputs.text_stream());
    if (outputs.has_html()) wanted.pages = request.output.metric.value_or(profile::Metric::cpu);
    wanted.on_replayed = [&](size_t done, size_t all) {
        if (done == 1) say(stderr, "   Replaying the tests' calls on Wasm\n");
        progress.show(
            fmt::format("{}% of the calls; Ctrl-C stops and writes the report", 100 * done / all));
    };
    bool is_testing = false;
    return suite::profile_tests(wanted, [&] {
        // The tests have a process group of their own, which only this process can end.
        is_testing = !is_testing;
        catch_termination(is_testing);
        return catch_interrupt();
    });
}

suite::Profiled run_benchmarks(const Request& request, const SuiteOutputs& outputs) {
    Progress progress;
    suite::BenchRequest wanted{request.input, request.pattern, request.flags.options,
                               request.symbols.debug_builds, request.symbols.all_frames};
    if (outputs.has_html()) wanted.pages = request.output.metric.value_or(profile::Metric::cpu);
    wanted.on_run = [&](size_t done, size_t all) {
        progress.show(
            fmt::format("{} of {} benchmarks; Ctrl-C stops and writes the report", done, all));
    };
    return suite::profile_benchmarks(wanted, catch_interrupt);
}

bool has_findings(const profile::Suite& suite) {
    return std::ranges::any_of(suite.calls, [](const profile::SuiteCall& call) {
        return !call.is_reproduced() || !call.excesses.empty();
    });
}

ExitStatus report_suite(const Request& request, bool is_filtered,
                        suite::Profiled (*run)(const Request&, const SuiteOutputs&)) {
    const SuiteOutputs outputs(request.output);
    check_outputs(request, {.options = request.flags.options}, request.output.paths);
    const Baselines baselines(request);
    const report::Detail detail = detail_of(request.output);
    const auto [suite, folder] = run(request, outputs);

    const auto changes = baselines.compare(suite.calls, is_filtered || !suite.is_whole);
    const profile::BaselineComparison* shown = changes ? &*changes : nullptr;
    std::vector<std::string> files = outputs.write(suite, shown, symbols::as_typed(folder));
    baselines.save(suite.calls, suite.is_whole, files);

    FILE* stream = outputs.text_stream();
    say(stream,
        "\n" + report::render_suite(suite, shown, report::SuiteFormat::text, request.output.metric,
                                    {.colour = shows_colour(stream), .detail = detail}));
    for (const std::string& warning : suite.warnings) warn(warning);
    if (!files.empty() && !request.output.quiet)
        say(stream, fmt::format("Wrote {}\n", printable(join(files))));
    const bool passes = suite.passed && suite.is_whole && (!changes || changes->passed()) &&
                        !(request.flags.options.strict && has_findings(suite));
    return passes ? ExitStatus::done : ExitStatus::call_or_gate_failed;
}

}  // namespace

void announce_built(const build::Built& built, FILE* stream) {
    for (const std::string& warning : built.warnings) warn(warning);
    if (built.file.empty()) return;
    say(stream, printable(spell_settings(built.summary, Spelling::flag)) + '\n');
}

suite::Request suite_request(const Request& request, FILE* stream) {
    suite::Request wanted{request.build, request.tests, request.flags.options};
    wanted.tests.profiler = own_program();
    wanted.tests.print = [stream](std::string_view text) { say(stream, text); };
    wanted.on_built = [](const build::Built& built) { announce_built(built, stderr); };
    return wanted;
}

ExitStatus profile_tests(const Request& request) {
    return report_suite(
        request, !request.tests.arguments.empty() || !request.build.packages.empty(), run_suite);
}

ExitStatus profile_benchmarks(const Request& given) {
    Request request = given;
    // One word that is no folder is the pattern.
    if (std::error_code ignored; request.pattern.empty() && !is_directory(request.input, ignored) &&
                                 exists(project::canbench_file("."), ignored)) {
        request.pattern = std::exchange(request.input, {});
    }
    if (request.input.empty()) request.input = ".";
    return report_suite(request, !request.pattern.empty(), run_benchmarks);
}

void become_compiler(const std::vector<std::string>& command) {
    std::vector<std::string> words = build::wrapped_compiler_command(command);
    std::vector<char*> pointers(words.size() + 1);
    std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
    execvp(pointers.front(), pointers.data());
    throw InputError("cannot run {}: {}", printable(words.front()),
                     std::generic_category().message(errno));
}

}  // namespace costprof::cli
