#include "cli/signals.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <deque>
#include <string_view>
#include <system_error>
#include <thread>

#include "support/temporary.hpp"

namespace costprof::cli {
namespace {

constexpr std::array ending_signals{SIGINT, SIGTERM, SIGHUP};

std::atomic<const StopToken*> caught_token = nullptr;
std::atomic<bool> has_stopped_token = false;
std::atomic<bool> catches_termination = false;
/// A handler may not remove a folder, so it passes the signal to a thread through this pipe.
std::array<int, 2> signal_pipe{-1, -1};

/// A handler, unlike ignoring the signal, is not inherited by the programs that we start.
void set_handler(int signal, void (*handler)(int)) {
    struct sigaction action{};
    action.sa_handler = handler;
    action.sa_flags = SA_RESTART;
    sigaction(signal, &action, nullptr);
}

/// As under `nohup`.
bool is_ignored(int signal) {
    struct sigaction action{};
    sigaction(signal, nullptr, &action);
    return action.sa_handler == SIG_IGN;
}

void on_ending_signal(int signal) {
    const StopToken* token = caught_token;
    if (token != nullptr &&
        (signal == SIGINT ? !token->stop_requested() : catches_termination.load())) {
        has_stopped_token = true;
        return token->request_stop();
    }
    const int saved = errno;
    [[maybe_unused]] const ssize_t written = write(signal_pipe[1], &signal, sizeof signal);
    errno = saved;
}

void end_on_signal() {
    int signal = 0;
    if (read(signal_pipe[0], &signal, sizeof signal) != sizeof signal) return;
    // If what follows blocks, another signal ends the process at once.
    for (const int each : ending_signals) set_handler(each, SIG_DFL);
    abandon_temporaries();
    if (signal == SIGINT) {
        constexpr std::string_view text = "\ninterrupted\n";
        [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, text.data(), text.size());
    }
    kill(getpid(), signal);
}

}  // namespace

void handle_signals() {
    for (const int signal : {SIGPIPE, SIGXFSZ}) set_handler(signal, [](int) {});
    if (pipe(signal_pipe.data()) != 0) throw std::system_error(errno, std::generic_category());
    for (int& end : signal_pipe) {
        // Above the standard streams, one of which may be closed.
        const int opened = end;
        end = fcntl(opened, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
        close(opened);
    }
    std::thread(end_on_signal).detach();
    for (const int signal : ending_signals) {
        if (!is_ignored(signal)) set_handler(signal, on_ending_signal);
    }
}

StopToken catch_interrupt() {
    // Never freed: a signal may come while the process exits.
    static auto* const tokens = new std::deque<StopToken>;
    caught_token = &tokens->emplace_back();
    // A script's background job starts with it ignored.
    set_handler(SIGINT, on_ending_signal);
    return tokens->back();
}

void catch_termination(bool is_caught) {
    catches_termination = is_caught;
}

bool was_interrupted() {
    return has_stopped_token;
}

}  // namespace costprof::cli
