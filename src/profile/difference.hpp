#pragma once

// What got more expensive or cheaper between two profiles. Functions are matched by contract and
// name, and lines by their text, so code that only moved or was recompiled is not a change.

#include <optional>
#include <string>
#include <vector>

#include "profile/metric.hpp"
#include "profile/profile.hpp"

namespace costprof::profile {

struct Change {
    /// A function's name, or a line's location.
    std::string name;
    /// A line's text, if it is known.
    std::string source;
    /// Self costs; nothing on the side where it did not run.
    std::optional<uint64_t> base;
    std::optional<uint64_t> next;

    /// How much it rose or fell.
    [[nodiscard]] uint64_t size() const;
};

/// The frame's name without its line or any symbol hash: the same from one build to the next.
std::string stable_name(const Frame& frame);

/// Only what changed, the largest change first.
std::vector<Change> function_changes(const Profile& base, const Profile& next, Metric metric);
std::vector<Change> line_changes(const Profile& base, const Profile& next, Metric metric);

}  // namespace costprof::profile
