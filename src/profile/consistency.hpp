#pragma once

#include <optional>
#include <string>

#include "profile/profile.hpp"

namespace costprof::profile {

/// The first way in which the profile breaks what reports rely on: indices in range, parents
/// before their children, and self costs that sum to the totals.
std::optional<std::string> find_inconsistency(const Profile& profile);

}  // namespace costprof::profile
