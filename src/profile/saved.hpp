#pragma once

// The saved profile: JSON that holds the whole of a `Profile`. docs/reports.md lists its keys.

#include <filesystem>
#include <string>
#include <string_view>

#include "profile/profile.hpp"

namespace costprof::profile {

constexpr uint64_t format_version = 1;

std::string to_json(const Profile& profile);

/// Throws `InputError` for anything but a whole, consistent profile of a version that we know, so
/// that no report has to check an index. `origin` names the text in that error.
Profile from_json(std::string_view text, std::string_view origin);

/// `from_json` of a file, or of standard input for `-`.
Profile load(const std::filesystem::path& path);

}  // namespace costprof::profile
