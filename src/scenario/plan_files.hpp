#pragma once

// The files that a plan reads and writes.

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "scenario/plan.hpp"

namespace costprof::scenario {

struct InputFile {
    std::filesystem::path path;
    /// "module", "scenario".
    std::string_view what;
    /// As in the `Step` that names it, if one does.
    std::string origin;
};

/// Those without which the plan cannot run to its end.
std::vector<InputFile> needed_files(const Plan& plan);

/// Those, and all others that it may read.
std::vector<InputFile> input_files(const Plan& plan);

/// Where the case of a profiled call is saved. Each of several has a folder of its own.
std::filesystem::path case_folder(const SorobanOptions& options, const std::string& name,
                                  bool is_one_of_several);

}  // namespace costprof::scenario
