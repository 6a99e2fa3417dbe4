#include "cli/run.hpp"

#include <algorithm>
#include <new>
#include <system_error>

#include "build/probe.hpp"
#include "cli/baselines.hpp"
#include "cli/command_line.hpp"
#include "cli/debugging.hpp"
#include "cli/file_checks.hpp"
#include "cli/inspect.hpp"
#include "cli/out_of_memory.hpp"
#include "cli/outputs.hpp"
#include "cli/profiling.hpp"
#include "cli/signals.hpp"
#include "cli/terminal.hpp"
#include "cli/testing.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace costprof::cli {
namespace {

ExitStatus finish_comparison(const auto& comparison, const Request& request) {
    write_comparison(comparison, request.output);
    return comparison.passed() ? ExitStatus::done : ExitStatus::call_or_gate_failed;
}

bool is_baseline_or_suite(const std::filesystem::path& file) {
    std::error_code ignored;
    return is_regular_file(file, ignored) &&
           profile::parse_baseline(read_text_file(file, "profile"), file.string());
}

ExitStatus compare_profiles(const Request& request) {
    const std::vector<profile::Gate> gates = gates_of(request);
    check_comparison_outputs(request.output);
    check_outputs(request, {}, request.output.paths);
    if (!is_baseline_or_suite(request.input) && !is_baseline_or_suite(request.newer_input)) {
        return finish_comparison(profile::compare(request.input, request.newer_input, gates),
                                 request);
    }
    return finish_comparison(
        profile::compare_baselines(profile::load_baseline(request.input),
                                   profile::load_baseline(request.newer_input), gates),
        request);
}

ExitStatus perform(const Request& request) {
    switch (request.task) {
        case Task::profile:
            return profile_call(request);
        case Task::replay:
            return replay_transaction(request);
        case Task::report:
            return report_saved(request);
        case Task::compare:
            return compare_profiles(request);
        case Task::test:
            return profile_tests(request);
        case Task::bench:
            return profile_benchmarks(request);
        case Task::debug:
            return serve_debugger();
        case Task::inspect:
            say(stdout, inspect(request.input, request.symbols.debug_builds));
            break;
        case Task::build:
            build::build_project(request.build,
                                 [](const build::Built& built) { announce_built(built, stdout); });
            break;
        case Task::print:
            say(stdout, request.text);
            break;
    }
    return ExitStatus::done;
}

/// Whatever the task made of an interruption, it is reported, and is no success.
ExitStatus perform_to_the_end(const Request& request) {
    const ExitStatus status = perform(request);
    // An editor ends its debugger with a signal.
    if (!was_interrupted() || request.task == Task::debug) return status;
    warn("interrupted; the results so far may be partial");
    return std::max(status, ExitStatus::call_or_gate_failed);
}

/// A thread or a process could not be started.
bool lacks_resources(const std::exception& error) {
    const auto* system = dynamic_cast<const std::system_error*>(&error);
    return system != nullptr && (system->code() == std::errc::not_enough_memory ||
                                 system->code() == std::errc::resource_unavailable_try_again);
}

}  // namespace

ExitStatus run(const std::vector<std::string>& arguments) {
    handle_out_of_memory();
    try {
        if (build::is_compiler_wrapper(arguments)) become_compiler(arguments);
        handle_signals();
        return perform_to_the_end(parse_command_line(arguments));
    } catch (const InputError& error) {
        say_error(error.what());
    } catch (const std::bad_alloc&) {
        exit_out_of_memory();
    } catch (const std::exception& error) {
        say_error(lacks_resources(error)
                      ? "out of memory or of threads; raise the limits of the process"
                      : fmt::format("{}\nThis is a bug in {}; please report it, with the command.",
                                    error.what(), program_name));
    }
    return ExitStatus::could_not_run;
}

}  // namespace costprof::cli
