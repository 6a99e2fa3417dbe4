#pragma once

#include <optional>
#include <string>

#include "profile/profile.hpp"

namespace costprof::profile {

/// Describes the first broken invariant, if any. Reports rely on these: indices are in range,
/// parents precede their children, and self costs sum to the totals.
std::optional<std::string> find_inconsistency(const Profile& profile);

}  // namespace costprof::profile
