#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "scenario/plan.hpp"

namespace costprof::scenario {

/// `--NAME-file-path FILE` gives the argument NAME from a file.
constexpr std::string_view argument_file_suffix = "-file-path";

/// Splits words as a shell does, with quotes and backslashes but no expansion. JSON in brackets
/// stays one word and keeps its quotes, because the whole text was already quoted for the shell.
std::vector<std::string> split_words(std::string_view text);

/// Parses "pool.swap" or "swap".
Call call_named(std::string_view name);

}  // namespace costprof::scenario
