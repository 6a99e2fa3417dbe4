#include "cli/usage.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "cli/request.hpp"
#include "support/text.hpp"

namespace costprof::cli {
namespace {

constexpr std::string_view exit_statuses =
    "0 done; 1 the call failed or a gate was exceeded, and the profile is written; 2 it could not "
    "run.";

constexpr std::array example_arguments{
    "test --baseline costs.txt --fail-above 2%",
    "--wasm token.wasm -- --help",
    "--wasm token.wasm --before 'mint --to alice --amount 500' -- transfer --from alice --to bob "
    "--amount 100",
    "--wasm-dir target/wasm32v1-none/profiling --fn execute_swap --output swap.html",
    "--wasm canister.wasm --fn outer -- '(42 : nat)'",
};

std::string flag_heading(const FlagUsage& flag) {
    return std::string(trim(join(flag.names) + " " + flag.value));
}

std::string synopsis_of(const CommandUsage& command) {
    if (command.name.empty()) return "[FLAGS] [-- [FUNCTION] ARGUMENTS]";
    std::string synopsis = command.name;
    for (const FlagUsage& flag : command.flags) {
        if (flag.names.empty()) synopsis += " " + flag.value;
    }
    return synopsis + (command.name == "test" ? " [FLAGS] [-- CARGO_TEST_ARGS]" : " [FLAGS]");
}

/// A heading, and its description wrapped in a second column.
std::string help_entry(std::string_view heading, std::string_view description) {
    constexpr size_t column = 30;
    constexpr size_t width = 100;
    std::string done;
    std::string line = fmt::format("  {}", heading);
    const auto break_line = [&] { done += std::exchange(line, "") + '\n'; };
    if (line.size() >= column) break_line();
    while (!description.empty()) {
        const std::string_view word = description.substr(0, description.find(' '));
        if (line.size() + word.size() >= width) break_line();
        line.resize(std::max(line.size() + 1, column + 1), ' ');
        line += word;
        description = trim(description.substr(word.size()));
    }
    return done + line + '\n';
}

std::string roff(std::string_view text) {
    std::string escaped = "\\&";
    for (const char letter : text) {
        if (letter == '\'') {
            escaped += "\\(aq";
            continue;
        }
        if (letter == '-' || letter == '\\') escaped += '\\';
        escaped += letter;
    }
    return escaped;
}

std::string manual_entry(const FlagUsage& flag) {
    return fmt::format(".TP\n.B {}\n{}\n", roff(flag_heading(flag)), roff(flag.description));
}

bool same_as_main(Usage usage, const FlagUsage& flag) {
    return std::ranges::any_of(usage.front().flags, [&](const FlagUsage& other) {
        return other.names == flag.names && other.description == flag.description;
    });
}

std::string manual_subcommand(Usage usage, const CommandUsage& command) {
    std::string page =
        fmt::format(".SS {}\n{}\n", roff(synopsis_of(command)), roff(command.description));
    std::vector<std::string> shared;
    for (const FlagUsage& flag : command.flags) {
        if (same_as_main(usage, flag)) {
            shared.push_back(flag.names.back());
        } else {
            page += manual_entry(flag);
        }
    }
    return page + fmt::format(".PP\nAlso, as above: {}.\n", roff(join(shared)));
}

}  // namespace

std::vector<std::string> choices_of(const FlagUsage& flag) {
    std::vector<std::string> choices;
    const bool is_lower_case = !flag.value.empty() && flag.value.front() >= 'a';
    for (size_t from = 0; is_lower_case && from < flag.value.size();) {
        choices.push_back(flag.value.substr(from, flag.value.find('|', from) - from));
        from += choices.back().size() + 1;
    }
    return choices;
}

std::string help_text(Usage usage, std::string_view command) {
    const CommandUsage& shown = *std::ranges::find(usage, command, &CommandUsage::name);
    std::string text =
        fmt::format("{}\n\nUsage: {} {}\n", shown.description, program_name, synopsis_of(shown));
    std::string_view group;
    for (const FlagUsage& flag : shown.flags) {
        if (flag.group != group) text += fmt::format("\n{}:\n", flag.group);
        group = flag.group;
        text += help_entry(flag_heading(flag), flag.description);
    }
    if (!command.empty()) return text;
    text += "\nSubcommands, each with its own --help:\n";
    for (const CommandUsage& other : usage.subspan(1)) {
        text += help_entry(other.name, other.description);
    }
    text += "\nExamples:\n";
    for (const char* example : example_arguments) {
        text += fmt::format("  {} {}\n", program_name, example);
    }
    return text + fmt::format("\nExit status: {}\n", exit_statuses);
}

std::string manual_page(Usage usage) {
    std::string page = fmt::format(
        ".TH SOROBAN-COST-PROFILER 1 \"\" \"{0} {1}\"\n.SH NAME\n"
        "{0} \\- profile and debug WebAssembly smart contracts\n"
        ".SH SYNOPSIS\n",
        program_name, COSTPROF_VERSION);
    for (const CommandUsage& command : usage) {
        page += fmt::format(".B {}\n{}\n.br\n", program_name, roff(synopsis_of(command)));
    }
    page += fmt::format(
        ".SH DESCRIPTION\n{}\nIt also runs as\n.BR \"stellar profile\" .\n"
        ".SH OPTIONS\n",
        roff(usage.front().description));
    std::string_view group;
    for (const FlagUsage& flag : usage.front().flags) {
        if (flag.group != group) page += fmt::format(".SS {}\n", flag.group);
        group = flag.group;
        page += manual_entry(flag);
    }
    page += ".SH COMMANDS\n";
    for (const CommandUsage& command : usage.subspan(1)) page += manual_subcommand(usage, command);
    page += fmt::format(".SH EXIT STATUS\n{}\n.SH EXAMPLES\n", exit_statuses);
    for (const char* example : example_arguments) {
        page += fmt::format(".PP\n{} {}\n", program_name, roff(example));
    }
    return page;
}

}  // namespace costprof::cli
