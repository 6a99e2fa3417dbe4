#pragma once

// The command's profile of a call, read back. A test program that uses it links `costprof_profile`.

#include <stdexcept>
#include <string>
#include <vector>

#include "profile/names.hpp"
#include "profile/saved.hpp"
#include "testing/command.hpp"
#include "testing/paths.hpp"

namespace costprof::testing {

struct Profiled {
    Finished finished;
    profile::Profile profile;

    /// "[pool] swap (src/pool.rs:88)" for each frame from under the root down to the stack.
    [[nodiscard]] std::vector<std::string> path_to(profile::StackId id) const {
        std::vector<std::string> names;
        for (; id != profile::root_stack; id = profile.stacks[id].parent) {
            names.insert(names.begin(),
                         frame_name(profile, profile.frames[profile.stacks[id].frame]));
        }
        return names;
    }

    /// "src/pool.rs:88".
    [[nodiscard]] std::string text(profile::Location at) const {
        return location_text(profile, at);
    }
};

/// Runs in an empty folder. Loading checks that the profile's costs and fees sum to its totals.
inline Profiled profile_call(std::vector<std::string> arguments) {
    const TempDir folder;
    arguments.insert(arguments.begin(), {"--output", "profile.json"});
    Finished finished = run_profiler(std::move(arguments), folder.path());
    if (finished.status > 1) throw std::runtime_error(finished.err);
    return {std::move(finished), profile::load(folder / "profile.json")};
}

}  // namespace costprof::testing
