#pragma once

// Help, the manual page and shell completions, all from the one definition of the flags.

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace costprof::cli {

struct FlagUsage {
    /// With their dashes, the short one first. None for a positional argument.
    std::vector<std::string> names;
    /// "FILE", or choices as "cpu|memory". Empty for a switch.
    std::string value;
    std::string description;
    std::string group;
};

/// Empty if the value is not one of a list.
std::vector<std::string> choices_of(const FlagUsage& flag);

struct CommandUsage {
    /// Empty for the main command.
    std::string name;
    std::string description;
    std::vector<FlagUsage> flags;
};

/// The main command comes first.
using Usage = std::span<const CommandUsage>;

std::string help_text(Usage usage, std::string_view command);
std::string manual_page(Usage usage);
/// For "bash", "zsh" or "fish".
std::string completions(Usage usage, std::string_view shell);

}  // namespace costprof::cli
