#pragma once

#include <sys/types.h>

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "support/stop.hpp"

namespace costprof {

/// A program and its arguments. No shell is involved.
struct Command {
    std::vector<std::string> words;
    /// The working directory; empty to inherit ours.
    std::filesystem::path directory;
    /// Changes to our environment; no value removes the variable.
    std::map<std::string, std::optional<std::string>> environment;
    std::string input;
    /// Whether it writes directly to our standard error, for example to show compiler progress.
    bool shares_error = false;
    /// Called with the process id once it runs.
    std::function<void(pid_t)> started;
    /// Called many times a second with what it has written to standard output since, which may be
    /// nothing. Returning false kills it and all that it started. It gets no Ctrl-C of its own.
    std::function<bool(std::string_view)> watch;
};

struct Finished {
    /// The status when the program or the directory is missing.
    static constexpr int not_found = 127;

    /// As a shell reports it: 128 plus the number of the signal that ended it.
    int status = 0;
    std::string out;
    std::string err;
    /// On Linux it is never less than our own peak when the program started.
    uint64_t peak_memory_bytes = 0;
};

/// While one exists, the token's stop kills any program that this thread runs, and all that the
/// program started.
class KillOnStop {
public:
    explicit KillOnStop(StopToken stop);
    ~KillOnStop();
    KillOnStop(const KillOnStop&) = delete;
    KillOnStop& operator=(const KillOnStop&) = delete;

private:
    StopToken m_stop;
    const StopToken* m_outer;
};

/// Runs the program and waits for it. Several threads may call it at once.
Finished run_command(const Command& command);

/// The file of the running program, with links resolved.
std::filesystem::path own_program();

/// Empty if it is not set.
std::string environment_variable(const char* name);

}  // namespace costprof
