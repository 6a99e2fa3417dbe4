#pragma once

// A profile that was saved before fees had lines knows only the fee's parts.

#include "profile/profile.hpp"

namespace costprof::profile {

bool lacks_fee_frames(const Profile& profile);

/// Gives each part a frame under the root, if the profile `lacks_fee_frames`.
Profile with_fee_frames(Profile profile);

}  // namespace costprof::profile
