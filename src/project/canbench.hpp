#pragma once

// canbench's configuration, and the results that it recorded.

#include <filesystem>
#include <map>
#include <string>

#include "record/benchmark.hpp"
#include "support/bytes.hpp"

namespace costprof::project {

struct Canbench {
    /// For Bash; may be empty.
    std::string build_command;
    std::filesystem::path module;
    Bytes init_argument;
    /// Empty if there is none.
    std::filesystem::path stable_memory;
    std::map<std::string, std::string> variables;

    std::filesystem::path results_file;
    /// By benchmark; empty if there is no such file.
    std::map<std::string, record::BenchmarkResult> results;
    /// Of the canbench that wrote them.
    std::string version;
};

/// `canbench.yml` in that folder, or the file that `$CANBENCH_CFG_FILE` names.
std::filesystem::path canbench_file(const std::filesystem::path& folder);

Canbench read_canbench(const std::filesystem::path& folder);

}  // namespace costprof::project
