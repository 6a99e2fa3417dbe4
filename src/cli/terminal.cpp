#include "cli/terminal.hpp"

#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "support/error.hpp"
#include "support/process.hpp"
#include "support/secrets.hpp"
#include "support/text.hpp"

namespace costprof::cli {
namespace {

bool is_terminal(FILE* stream) {
    return isatty(fileno(stream)) != 0 && environment_variable("TERM") != "dumb";
}

bool put(FILE* stream, std::string_view text) {
    return text.empty() || (std::fwrite(text.data(), 1, text.size(), stream) == text.size() &&
                            std::fflush(stream) == 0);
}

[[noreturn]] void throw_output_failed() {
    throw InputError("cannot write to standard output: {}; check what it is piped or redirected to",
                     std::generic_category().message(errno));
}

void say_tagged(std::string_view tag, int colour, std::string_view message) {
    const std::string shown =
        shows_colour(stderr) ? fmt::format("\x1b[1;{}m{}\x1b[0m", colour, tag) : std::string(tag);
    put(stderr,
        fmt::format("{} {}\n", shown,
                    printable_lines(without_secrets(spell_settings(message, Spelling::flag)))));
}

}  // namespace

bool shows_colour(FILE* stream) {
    return is_terminal(stream) && environment_variable("NO_COLOR").empty();
}

void say(FILE* stream, std::string_view text) {
    if (!put(stream, text) && stream == stdout && errno != EPIPE) throw_output_failed();
}

void write_standard_output(std::string_view content) {
    if (!put(stdout, content)) throw_output_failed();
}

void warn(std::string_view message) {
    constexpr int yellow = 33;
    say_tagged("warning:", yellow, message);
}

void say_error(std::string_view message) {
    constexpr int red = 31;
    say_tagged("error:", red, message);
}

void Progress::show(uint64_t instructions) {
    show(fmt::format("{} instructions so far; Ctrl-C stops and writes the profile",
                     with_commas(instructions)));
}

void Progress::show(std::string_view text) {
    const auto now = std::chrono::steady_clock::now();
    if (now - m_last < std::chrono::milliseconds(500) || !is_terminal(stderr)) return;
    m_last = now;
    m_shown = true;
    put(stderr, fmt::format("\r\x1b[K{}", text));
}

void Progress::clear() {
    if (m_shown) put(stderr, "\r\x1b[K");
    m_shown = false;
}

}  // namespace costprof::cli
