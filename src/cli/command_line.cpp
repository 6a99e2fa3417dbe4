#include "cli/command_line.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>

#include "cli/flags.hpp"
#include "support/error.hpp"
#include "support/secrets.hpp"
#include "support/text.hpp"

namespace costprof::cli {
namespace {

std::string name_of(const FlagUsage& flag) {
    return flag.names.empty() ? flag.value : flag.names.back();
}

std::string help_command(const CommandFlags& command) {
    return fmt::format("{} {}{}--help", program_name, command.name,
                       command.name.empty() ? "" : " ");
}

std::vector<CommandUsage> usage_of(const std::vector<CommandFlags>& commands) {
    std::vector<CommandUsage> usage;
    for (const CommandFlags& command : commands) {
        usage.push_back({command.name, command.description});
        std::vector<FlagUsage>& flags = usage.back().flags;
        for (const Flag& flag : command.flags) flags.push_back(flag.usage);
        flags.push_back({{"-h", "--help"}, "", "Print the help", "General"});
    }
    usage.front().flags.push_back({{"-V", "--version"}, "", "Print the version", "General"});
    return usage;
}

CLI::Option* declare(CLI::App& parser, const FlagUsage& flag) {
    if (flag.value.empty()) return parser.add_flag(join(flag.names, ","));
    const std::string names = flag.names.empty()
                                  ? fmt::format("operand{}", parser.get_options().size())
                                  : join(flag.names, ",");
    CLI::Option* option = parser.add_option(names);
    return flag.names.empty() ? option : option->take_all();
}

void check_value(const FlagUsage& flag, const std::string& value) {
    if (value.empty()) throw InputError("it is empty; give it a value");
    const std::vector<std::string> choices = choices_of(flag);
    if (!choices.empty() && std::ranges::count(choices, value) == 0) {
        throw InputError("it takes one of {}{}", join(choices), suggestion(value, choices));
    }
}

void take_values(const CommandFlags& command, const Flag& flag,
                 const std::vector<std::string>& values) {
    const std::string name = name_of(flag.usage);
    if (values.empty() && flag.usage.names.empty() && !name.starts_with('[')) {
        throw InputError("{} needs {}; see {}", command.name, name, help_command(command));
    }
    if (values.size() > 1 && !flag.repeatable && !flag.usage.value.empty()) {
        throw InputError("{} is given {} times; keep one", name, values.size());
    }
    for (const std::string& value : values) {
        try {
            check_value(flag.usage, value);
            flag.take(value);
        } catch (const InputError& error) {
            throw InputError("{} '{}': {}", name, printable(value), error.what());
        }
    }
}

[[noreturn]] void refuse_word(const std::vector<CommandFlags>& commands,
                              const CommandFlags& command, const std::string& word) {
    const bool is_flag = word.starts_with('-');
    const bool is_main = command.name.empty();
    std::vector<std::string> known;
    for (const Flag& flag : command.flags) {
        known.insert(known.end(), flag.usage.names.begin(), flag.usage.names.end());
    }
    for (const CommandFlags& other : commands) {
        if (is_main && !other.name.empty()) known.push_back(other.name);
    }
    if (std::ranges::count(known, word) != 0) {
        throw InputError("'{0}' must come first: {1} {0} ...", word, program_name);
    }
    std::string fix = suggestion(word.substr(0, word.find('=')), known);
    if (is_main && word.find(".wasm") != std::string::npos) fix = "; put --wasm before a module";
    if (fix.empty()) fix = "; see " + help_command(command);
    throw InputError("{} '{}'{}{}", is_flag ? "unknown flag" : "unexpected", printable(word), fix,
                     is_main ? "\nA function's own arguments go after --" : "");
}

void parse_flags(const std::vector<CommandFlags>& commands, const CommandFlags& command,
                 std::vector<std::string> words, Request& request) {
    CLI::App parser;
    parser.allow_extras()->set_help_flag();
    std::vector<const CLI::Option*> options;
    options.reserve(command.flags.size());
    for (const Flag& flag : command.flags) options.push_back(declare(parser, flag.usage));
    std::ranges::reverse(words);
    try {
        parser.parse(words);
    } catch (const CLI::ParseError& error) {
        throw InputError("{}; see {}", printable(error.what()), help_command(command));
    }
    if (const auto extras = parser.remaining(); !extras.empty()) {
        refuse_word(commands, command, extras.front());
    }
    for (size_t index = 0; index < options.size(); ++index) {
        const FlagUsage& flag = command.flags[index].usage;
        take_values(command, command.flags[index], options[index]->results());
        if (options[index]->empty()) continue;
        if (flag.group == icp_group) request.icp_flags.push_back(name_of(flag));
        if (flag.group == soroban_group || flag.group == network_group) {
            request.soroban_flags.push_back(name_of(flag));
        }
    }
}

}  // namespace

Request parse_command_line(const std::vector<std::string>& arguments) {
    if (arguments.empty()) {
        throw InputError("there is nothing to profile; start with --wasm FILE, or see {} --help",
                         program_name);
    }
    Request request;
    const std::vector<CommandFlags> commands = all_commands(request);
    const auto named =
        std::ranges::find(commands.begin() + 1, commands.end(), arguments[0], &CommandFlags::name);
    const bool is_main = named == commands.end();
    const CommandFlags& command = is_main ? commands.front() : *named;

    const auto dashes = std::ranges::find(arguments, "--");
    std::vector<std::string> words(arguments.begin() + (is_main ? 0 : 1), dashes);
    const auto has = [&](const char* word) { return std::ranges::count(words, word) != 0; };
    if (has("--help") || has("-h")) {
        return {.task = Task::print, .text = help_text(usage_of(commands), command.name)};
    }
    if (has("--version") || has("-V")) {
        return {.task = Task::print,
                .text = fmt::format("{} {}\n", program_name, COSTPROF_VERSION)};
    }
    // What follows the dashes of `test` is Cargo's, and may be a list of tests' names.
    refuse_unquoted_phrase(command.task == Task::test ? words : arguments);
    if (dashes != arguments.end()) {
        if (!is_main && command.task != Task::test)
            throw InputError("{} takes nothing after --; leave that out", command.name);
        (is_main ? request.flags.arguments : request.tests.arguments)
            .assign(dashes + 1, arguments.end());
    }

    request.task = command.task;
    parse_flags(commands, command, std::move(words), request);
    if (request.task == Task::print) {
        const std::vector<CommandUsage> usage = usage_of(commands);
        request.text =
            request.text == "man" ? manual_page(usage) : completions(usage, request.text);
    }
    return request;
}

}  // namespace costprof::cli
