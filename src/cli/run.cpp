#include "cli/run.hpp"

#include <new>

#include "cli/command_line.hpp"
#include "cli/inspect.hpp"
#include "cli/outputs.hpp"
#include "cli/profiling.hpp"
#include "cli/terminal.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace costprof::cli {
namespace {

ExitStatus compare_profiles(const Request& request) {
    std::vector<profile::Gate> gates;
    gates.reserve(request.gates.size());
    for (const std::string& gate : request.gates) gates.push_back(profile::parse_gate(gate));
    const auto comparison = profile::compare(request.input, request.newer_input, gates);
    write_comparison(comparison, request.output);
    return comparison.passed() ? ExitStatus::done : ExitStatus::call_or_gate_failed;
}

void announce_built(const build::Built& built) {
    for (const std::string& warning : built.warnings) warn(warning);
    say(stdout, printable(spell_settings(built.summary, Spelling::flag)) + '\n');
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
        case Task::inspect:
            say(stdout, inspect(request.input, request.symbols.debug_builds));
            break;
        case Task::build:
            build::build_project(request.build, announce_built);
            break;
        case Task::print:
            say(stdout, request.text);
            break;
    }
    return ExitStatus::done;
}

}  // namespace

ExitStatus run(const std::vector<std::string>& arguments) {
    survive_failed_writes();
    try {
        return perform(parse_command_line(arguments));
    } catch (const InputError& error) {
        say_error(error.what());
    } catch (const std::bad_alloc&) {
        say_error("out of memory; lower the limits of the run, or give the process more");
    } catch (const std::exception& error) {
        say_error(fmt::format("{}\nThis is a bug in {}; please report it, with the command.",
                              error.what(), program_name));
    }
    return ExitStatus::could_not_run;
}

}  // namespace costprof::cli
