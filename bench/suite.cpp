// `test` on the token's suite in bench/token.

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "measure.hpp"
#include "support/files.hpp"

namespace costprof::bench {
namespace {

constexpr double calls_in_suite = 10'000;

Finished succeeded(Finished run) {
    if (run.status != 0) throw std::runtime_error(run.out + run.err);
    return run;
}

Finished run_test_command(const Words& cargo_arguments) {
    Command command{.words = {testing::source_path("tests/suite/run-test"),
                              testing::profiler_path(), testing::source_path("bench/token"), "-o",
                              scratch("suite.json"), "-o", scratch("suite.html"), "--"}};
    command.words.insert(command.words.end(), cargo_arguments.begin(), cargo_arguments.end());
    return succeeded(run_command(command));
}

/// From Cargo's line "Running tests/calls.rs (PATH)".
std::filesystem::path test_program_in(const std::string& messages) {
    const size_t begin = messages.find('(', messages.find("tests/calls.rs")) + 1;
    return testing::source_path("bench/token") /
           messages.substr(begin, messages.find(')', begin) - begin);
}

/// The probe does nothing unless it is given a folder.
Timed tests_time(const std::filesystem::path& program, const std::string& filter, bool captures) {
    return [=] {
        const testing::TempDir folder;
        Command command{.words = {program, filter}, .directory = folder.path()};
        if (captures)
            command.environment = {{"COSTPROF_CAPTURE", folder.path()},
                                   {"COSTPROF_MOST_CALLS", "100"}};
        return seconds_of([&] { succeeded(run_command(command)); });
    };
}

void check_all_reproduced() {
    const auto calls =
        nlohmann::json::parse(read_text_file(scratch("suite.json"), "suite")).at("calls");
    const auto reproduced = std::ranges::count_if(
        calls, [](const nlohmann::json& call) -> bool { return call.at("reproduced"); });
    if (static_cast<double>(reproduced) != calls_in_suite)
        throw std::runtime_error(fmt::format("{} calls were reproduced", reproduced));
}

}  // namespace

void suite_rows() {
    const std::filesystem::path program = test_program_in(run_test_command({"a::a"}).err);
    print_heading("A token's tests", "captured", "plain");
    compare_times("ten tests of 100 calls", tests_time(program, "a::", true),
                  tests_time(program, "a::", false), 1.25);

    Finished whole;
    const double seconds = seconds_of([&] { whole = run_test_command({}); });
    check_all_reproduced();
    if (whole.err.find("Compiling") != std::string::npos)
        throw std::runtime_error("a second run compiled something:\n" + whole.err);

    constexpr double calls_a_second = 200;
    constexpr double most_megabytes = 1'000;
    print_heading("`test` on 10,000 calls, to HTML, compiling nothing", "used", "cap");
    print_row("all but the tests themselves", seconds - tests_time(program, "::", true)(),
              calls_in_suite / calls_a_second, "s", 1);
    print_row("peak memory", static_cast<double>(whole.peak_memory_bytes) / 1e6, most_megabytes,
              "MB", 1);
}

}  // namespace costprof::bench
