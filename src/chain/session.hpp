#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "support/stop.hpp"

namespace costprof::chain {

struct ProfiledCall;

/// How one task is stopped, and where it reports while it runs. Tasks on different threads each
/// have their own.
struct Session {
    StopToken stop;
    /// For a warning that cannot wait for a profile, since there may be none. May be empty.
    std::function<void(const std::string&)> on_warning;
    /// Called now and then during a long run, with the instructions spent so far. May be empty.
    std::function<void(uint64_t)> on_progress;
    /// Says where and why a set-up call failed, for the end of its error. May be empty.
    std::function<std::string(const ProfiledCall&)> explain_failure;

    [[nodiscard]] bool stopped() const { return stop.stop_requested(); }

    void warn(const std::string& message) const {
        if (on_warning) on_warning(message);
    }
    void progress(uint64_t instructions) const {
        if (on_progress) on_progress(instructions);
    }
};

}  // namespace costprof::chain
