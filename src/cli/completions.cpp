#include <fmt/core.h>

#include <algorithm>

#include "cli/request.hpp"
#include "cli/usage.hpp"
#include "support/text.hpp"

namespace costprof::cli {
namespace {

constexpr const char* plugin_name = "stellar-profile";

/// The first clause, without the characters that mean something to a shell's completion.
std::string hint_of(std::string description) {
    description.resize(std::min({description.find(". "), description.find(';'),
                                 description.find(':'), description.size()}));
    std::erase_if(description, [](char letter) {
        return std::string_view("'[]\\").find(letter) != std::string_view::npos;
    });
    return description;
}

std::string subcommand_names(Usage usage) {
    std::vector<std::string> names;
    for (const CommandUsage& command : usage.subspan(1)) names.push_back(command.name);
    return join(names, " ");
}

/// The arms of a `case` on the subcommand, the main command's last.
std::string case_arms(Usage usage, std::string (*body)(const CommandUsage&)) {
    std::string arms;
    for (const CommandUsage& command : usage.subspan(1)) {
        arms += fmt::format("  {})\n{}    ;;\n", command.name, body(command));
    }
    return arms + fmt::format("  *)\n{}    ;;\n", body(usage.front()));
}

std::string bash_arm(const CommandUsage& command) {
    std::vector<std::string> names;
    std::string body;
    for (const FlagUsage& flag : command.flags) {
        names.insert(names.end(), flag.names.begin(), flag.names.end());
        const std::string choices = join(choices_of(flag), " ");
        if (choices.empty()) continue;
        body += fmt::format("    [[ $3 != {} ]] || words='{}'\n",
                            flag.names.empty() ? command.name : flag.names.back(), choices);
    }
    return body + fmt::format("    [[ $2 != -* ]] || words='{}'\n", join(names, " "));
}

std::string bash_completions(Usage usage) {
    return fmt::format(R"(_costprof() {{
  local words=
  [[ $COMP_CWORD != 1 ]] || words='{}'
  case ${{COMP_WORDS[1]}} in
{}  esac
  COMPREPLY=($(compgen -W "$words" -- "$2"))
}}
complete -o default -F _costprof {} {}
)",
                       subcommand_names(usage), case_arms(usage, bash_arm), program_name,
                       plugin_name);
}

std::string zsh_arm(const CommandUsage& command) {
    std::string body = "    _arguments -S";
    std::string operands = command.name.empty() ? "($subcommands)" : "_files";
    for (const FlagUsage& flag : command.flags) {
        const std::string choices = join(choices_of(flag), " ");
        const std::string action = choices.empty() ? "_files" : "(" + choices + ")";
        if (flag.names.empty()) operands = action;
        for (const std::string& name : flag.names) {
            body += fmt::format(" \\\n      '*{}[{}]{}'", name, hint_of(flag.description),
                                flag.value.empty() ? "" : ":value:" + action);
        }
    }
    return body + fmt::format(" \\\n      \"*:argument:{}\"\n", operands);
}

std::string zsh_completions(Usage usage) {
    return fmt::format("#compdef {} {}\nlocal subcommands='{}'\ncase $words[2] in\n{}esac\n",
                       program_name, plugin_name, subcommand_names(usage),
                       case_arms(usage, zsh_arm));
}

std::string fish_flag(const FlagUsage& flag) {
    std::string line;
    for (const std::string& name : flag.names) {
        line += name.starts_with("--") ? " -l " + name.substr(2) : " -s " + name.substr(1);
    }
    if (const std::string choices = join(choices_of(flag), " "); !choices.empty()) {
        line += fmt::format(" -x -a '{}'", choices);
    } else if (!flag.value.empty()) {
        line += " -r";
    }
    return line + fmt::format(" -d '{}'", hint_of(flag.description));
}

std::string fish_completions(Usage usage) {
    std::string script = fmt::format("complete -c {} -w {}\n", plugin_name, program_name);
    for (const CommandUsage& command : usage) {
        std::string condition = "not __fish_seen_subcommand_from " + subcommand_names(usage);
        if (!command.name.empty()) {
            condition = "__fish_seen_subcommand_from " + command.name;
            script += fmt::format("complete -c {} -n __fish_use_subcommand -a {} -d '{}'\n",
                                  program_name, command.name, hint_of(command.description));
        }
        for (const FlagUsage& flag : command.flags) {
            if (flag.names.empty() && choices_of(flag).empty()) continue;
            script +=
                fmt::format("complete -c {} -n '{}'{}\n", program_name, condition, fish_flag(flag));
        }
    }
    return script;
}

}  // namespace

std::string completions(Usage usage, std::string_view shell) {
    if (shell == "zsh") return zsh_completions(usage);
    return shell == "fish" ? fish_completions(usage) : bash_completions(usage);
}

}  // namespace costprof::cli
