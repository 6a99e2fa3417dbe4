#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "profile/profile.hpp"
#include "record/record.hpp"

namespace costprof::profile {

struct BuildOptions {
    /// Keep the SDK's and the standard library's inner frames.
    bool all_frames = false;
    /// Files and folders of debug builds, for modules that have no symbols.
    std::vector<std::filesystem::path> symbols;
    /// Where the sources are, if not where they were built.
    std::vector<std::filesystem::path> source_roots;
};

/// Resolves a record's offsets and explains its failure. What is amiss with the symbols goes into
/// the profile's notes and warnings.
Profile build(const record::Record& record, std::string name, const BuildOptions& options);

}  // namespace costprof::profile
