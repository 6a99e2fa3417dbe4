#pragma once

// The names of frames and locations, shared by all reports. Nothing here is escaped.

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "profile/profile.hpp"

namespace costprof::profile {

/// A Wasm function, called or inlined.
bool is_code(FrameKind kind);
/// A failure's label, caught or not.
bool is_label(FrameKind kind);

/// Indexed by `FrameKind`.
constexpr std::array<std::string_view, 9> kind_names{
    "root", "function", "inlined", "host", "builtin", "overhead", "loop", "label", "caught"};

/// Indexed by `record::Entry::Change`.
constexpr std::array<std::string_view, 6> change_names{"read",    "created",  "updated",
                                                       "removed", "extended", "restored"};

std::string_view platform_name(Platform platform);

/// "src/pool.rs:88"; the path alone without a line; empty without a file.
std::string location_text(const Profile& profile, Location location);

/// "[pool] swap", with a question mark after an uncertain function.
std::string short_name(const Frame& frame);
/// "[pool] swap (src/pool.rs:88)".
std::string frame_name(const Profile& profile, const Frame& frame);

/// "ok", or the failure's label.
std::string outcome_name(const Profile& profile);

/// The lines, without their line endings.
std::vector<std::string_view> split_lines(std::string_view text);

/// Reads lines of the profile's sources, splitting each file once.
class SourceLines {
public:
    explicit SourceLines(const Profile& profile);

    /// Empty if the file was not found or is shorter.
    [[nodiscard]] std::string_view at(Location location) const;

private:
    std::vector<std::vector<std::string_view>> m_files;
};

}  // namespace costprof::profile
