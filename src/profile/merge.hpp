#pragma once

#include <map>
#include <string>
#include <tuple>

#include "profile/profile.hpp"

namespace costprof::profile {

/// Sums the stacks of many profiles. A file of this machine is one file, whichever contract ran it.
class ProfileMerger {
public:
    ProfileMerger();

    /// `contracts` has the name that each of the profile's contracts is summed under.
    void add(const Profile& profile, const std::map<std::string, std::string>& contracts);
    /// Returns its index in the sum.
    FileId add_file(const SourceFile& file);

    Profile sum;

private:
    std::map<std::string, FileId> m_files;
    std::map<Frame, FrameId> m_frames;
    std::map<std::tuple<StackId, FrameId, Location, bool>, StackId> m_stacks;
};

}  // namespace costprof::profile
