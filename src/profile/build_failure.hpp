#pragma once

#include <optional>

#include "diagnose/runaway.hpp"
#include "profile/build_frames.hpp"

namespace costprof::profile {

/// Fills in everything except `Failure::stack`.
Failure build_failure(diagnose::SymbolizedRecord& symbolized, FrameTable& frames,
                      const Profile& profile, const record::Failure& raw,
                      const diagnose::Diagnosis& diagnosis,
                      const std::optional<diagnose::Runaway>& runaway);

}  // namespace costprof::profile
