#include "build/cargo_test.hpp"

#include <algorithm>
#include <chrono>
#include <sstream>

#include "build/imports.hpp"
#include "build/probe.hpp"
#include "support/error.hpp"
#include "support/text.hpp"
#include "symbols/matching/builds.hpp"

namespace costprof::build {
namespace {

namespace fs = std::filesystem;
using Clock = std::chrono::steady_clock;

/// Follows what Rust's test harness prints, in its usual form and with `--quiet`.
class HarnessOutput {
public:
    void read(std::string_view text) {
        if (!text.empty()) m_last_heard = Clock::now();
        for (const char letter : text) {
            if (letter == '\n') {
                read_line(m_line);
                m_line.clear();
            } else if (m_line.size() < longest_line) {
                m_line += letter;
            }
        }
    }

    /// Compiling may take any time.
    [[nodiscard]] bool is_hung(double timeout) const {
        return m_is_running && Clock::now() - m_last_heard > std::chrono::duration<double>(timeout);
    }

    [[nodiscard]] bool has_begun() const { return m_has_begun; }
    [[nodiscard]] bool lacks_result() const { return m_lacks_result || m_is_running; }

    TestRun run;

private:
    static constexpr size_t longest_line = 4096;

    void read_line(const std::string& line) {
        const bool begins =
            line.starts_with("running ") && (line.ends_with(" tests") || line.ends_with(" test"));
        if (begins) {
            m_lacks_result = lacks_result();
            m_has_begun = m_is_running = true;
        } else if (line == "failures:") {
            // The first such heading is over the tests' output, and the last over their names.
            m_listed.clear();
        } else if (line.starts_with("    ")) {
            m_listed.emplace(trim(line));
        } else if (line.starts_with("test result: ")) {
            read_result(line.substr(line.find(". ") + 1));
        }
    }

    void read_result(const std::string& counts) {
        std::istringstream words(counts);
        uint64_t passed = 0;
        uint64_t failed = 0;
        std::string skipped;
        words >> passed >> skipped >> failed;
        run.tests += passed + failed;
        if (failed != 0) run.failed.merge(m_listed);
        m_listed.clear();
        m_is_running = false;
    }

    std::string m_line;
    std::set<std::string> m_listed;
    Clock::time_point m_last_heard = Clock::now();
    bool m_has_begun = false;
    bool m_is_running = false;
    bool m_lacks_result = false;
};

void capture_into(Command& command, const fs::path& capture, const TestRequest& tests) {
    command.environment["COSTPROF_CAPTURE"] = fs::absolute(capture);
    command.environment["COSTPROF_MOST_CALLS"] = std::to_string(tests.most_calls);
}

Command cargo_test_command(const Request& request, const Project& project,
                           const TestRequest& tests) {
    const fs::path folder = project.target_directory / symbols::build_folder;
    Command cargo{.words = {"cargo", "test"}, .directory = project.directory, .shares_error = true};
    add_probe(cargo, tests.profiler, folder / "probe");
    cargo.environment["CARGO_TARGET_DIR"] = folder / "test";
    std::vector<std::string>& words = cargo.words;
    // Cargo refuses a switch that is given twice.
    const auto add_switch = [&](const char* flag, bool is_on) {
        if (is_on && std::ranges::count(tests.arguments, flag) == 0) words.emplace_back(flag);
    };
    add_switch("--no-fail-fast", true);
    add_switch("--locked", request.locked);
    add_switch("--all-features", request.all_features);
    add_switch("--no-default-features", request.no_default_features);
    if (!request.manifest.empty())
        words.push_back("--manifest-path=" + fs::absolute(request.manifest).string());
    for (const std::string& package : request.packages) words.push_back("--package=" + package);
    for (const std::string& features : request.features) words.push_back("--features=" + features);
    words.insert(words.end(), tests.arguments.begin(), tests.arguments.end());
    return cargo;
}

}  // namespace

TestRun run_cargo_test(const Request& request, const Project& project, const TestRequest& tests,
                       const fs::path& capture, const StopToken& stop) {
    Command cargo = cargo_test_command(request, project, tests);
    capture_into(cargo, capture, tests);
    HarnessOutput output;
    TestRun& run = output.run;
    cargo.watch = [&](std::string_view text) {
        if (tests.print) tests.print(text);
        output.read(text);
        if (output.is_hung(tests.timeout)) run.end = TestRun::End::hung;
        if (stop.stop_requested()) run.end = TestRun::End::interrupted;
        return run.end == TestRun::End::whole;
    };
    run.passed = run_rust_tool(cargo).status == 0;
    if (run.passed || run.end != TestRun::End::whole) return run;
    if (!output.has_begun() && fs::is_empty(capture)) {
        throw InputError("Cargo could not build or start the tests; its errors are above{}{}",
                         missing_imports(project.foreign_imports), missing_linker());
    }
    if (output.lacks_result()) run.end = TestRun::End::aborted;
    return run;
}

bool run_reseeded(const TestProgram& test, const TestRequest& tests, const fs::path& capture,
                  const StopToken& stop) {
    Command command{.words = {test.program, "--exact", "--include-ignored", test.test},
                    .directory = test.directory,
                    .environment = {{"COSTPROF_RESEED", "1"},
                                    {"CARGO_PKG_NAME", test.package},
                                    {"CARGO_MANIFEST_DIR", test.directory}}};
    capture_into(command, capture, tests);
    HarnessOutput output;
    command.watch = [&](std::string_view text) {
        output.read(text);
        return !output.is_hung(tests.timeout) && !stop.stop_requested();
    };
    return run_command(command).status == 0;
}

std::vector<std::string> packages_in(const std::vector<std::string>& arguments) {
    constexpr std::string_view joined = "--package=";
    std::vector<std::string> packages;
    for (size_t at = 0; at < arguments.size() && arguments[at] != "--"; ++at) {
        const std::string& word = arguments[at];
        if (word.starts_with(joined)) packages.push_back(word.substr(joined.size()));
        if ((word == "-p" || word == "--package") && at + 1 < arguments.size()) {
            packages.push_back(arguments[++at]);
        }
    }
    return packages;
}

}  // namespace costprof::build
