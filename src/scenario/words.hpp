#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "scenario/plan.hpp"

namespace costprof::scenario {

/// Splits as a shell would, with its quotes and backslashes, and expands nothing. JSON in brackets
/// stays one word, quotes and all, since it is typed inside quotes already.
std::vector<std::string> split_words(std::string_view text);

/// "pool.swap" or "swap".
Call call_named(std::string_view name);

}  // namespace costprof::scenario
