#include "profile/older_fee.hpp"

#include "profile/gate.hpp"
#include "profile/queries.hpp"

namespace costprof::profile {

bool lacks_fee_frames(const Profile& profile) {
    return figure_of(profile, Figure::fee).value_or(0) != 0 && total_amounts(profile).fee == 0;
}

Profile with_fee_frames(Profile profile) {
    if (!lacks_fee_frames(profile)) return profile;
    for (const record::FeePart& part : profile.facts.fee) {
        if (part.amount == 0) continue;
        profile.stacks.push_back(
            {.frame = static_cast<FrameId>(profile.frames.size()), .fee = part.amount});
        profile.frames.push_back({FrameKind::overhead, "", part.title});
    }
    return profile;
}

}  // namespace costprof::profile
