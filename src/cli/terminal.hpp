#pragma once

// The command's output.

#include <chrono>
#include <cstdint>
#include <cstdio>
#include <string_view>

namespace costprof::cli {

/// Whether it is a terminal, and the user has not set NO_COLOR.
bool shows_colour(FILE* stream);

/// For text that people read. A reader that has left, as `head` does, is no error.
void say(FILE* stream, std::string_view text);
/// For a profile. Throws `InputError` unless all of it was written.
void write_standard_output(std::string_view content);

/// These two spell settings as flags.
void warn(std::string_view message);
void say_error(std::string_view message);

/// One line on a terminal, rewritten as a long run goes on.
class Progress {
public:
    ~Progress() { clear(); }

    void show(uint64_t instructions);
    void show(std::string_view text);
    void clear();

private:
    std::chrono::steady_clock::time_point m_last = std::chrono::steady_clock::now();
    bool m_shown = false;
};

}  // namespace costprof::cli
