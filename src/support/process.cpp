#include "support/process.hpp"

#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <system_error>
#include <thread>
#include <utility>

#include "support/temporary.hpp"

#ifdef __APPLE__
#include <mach-o/dyld.h>

extern char** environ;
#endif

namespace costprof {
namespace {

[[noreturn]] void throw_system_error(int error, const char* what) {
    throw std::system_error(error, std::generic_category(), what);
}

/// A temporary file with no name. Unlike a pipe it cannot fill up and block either side.
class StreamFile {
public:
    explicit StreamFile(std::string_view content = "") {
        const int opened = open_unnamed_file();
        m_file.reset(fdopen(opened, "w+"));
        if (!m_file) {
            const int error = errno;
            close(opened);
            throw_system_error(error, "temporary file");
        }
        if (std::fwrite(content.data(), 1, content.size(), m_file.get()) != content.size() ||
            std::fseek(m_file.get(), 0, SEEK_SET) != 0) {
            throw_system_error(errno, "temporary file");
        }
    }

    [[nodiscard]] int descriptor() const { return fileno(m_file.get()); }

    [[nodiscard]] std::string content(size_t from = 0, size_t enough = SIZE_MAX) const {
        std::string text;
        std::array<char, 65536> chunk{};
        while (text.size() < enough) {
            const ssize_t count = pread(descriptor(), chunk.data(), chunk.size(),
                                        static_cast<off_t>(from + text.size()));
            if (count <= 0) break;
            text.append(chunk.data(), static_cast<size_t>(count));
        }
        return text;
    }

private:
    std::unique_ptr<FILE, int (*)(FILE*)> m_file{nullptr, std::fclose};
};

thread_local const StopToken* killing_token = nullptr;

/// What the child process does before it runs the program.
class FileActions {
public:
    FileActions() { check(posix_spawn_file_actions_init(&m_actions)); }
    ~FileActions() { posix_spawn_file_actions_destroy(&m_actions); }
    FileActions(const FileActions&) = delete;
    FileActions& operator=(const FileActions&) = delete;

    void redirect(int descriptor, const StreamFile& file) {
        check(posix_spawn_file_actions_adddup2(&m_actions, file.descriptor(), descriptor));
    }
    void change_directory(const std::filesystem::path& directory) {
        check(posix_spawn_file_actions_addchdir_np(&m_actions, directory.c_str()));
    }
    [[nodiscard]] const posix_spawn_file_actions_t* get() const { return &m_actions; }

private:
    static void check(int error) {
        if (error != 0) throw_system_error(error, "posix_spawn");
    }

    posix_spawn_file_actions_t m_actions{};
};

/// Our environment with the command's changes, as "NAME=VALUE".
std::vector<std::string> child_environment(const Command& command) {
    std::vector<std::string> entries;
    for (char** entry = environ; entry != nullptr && *entry != nullptr; ++entry) {
        const std::string_view text = *entry;
        const std::string name(text.substr(0, text.find('=')));
        if (!command.environment.contains(name)) entries.emplace_back(text);
    }
    for (const auto& [name, value] : command.environment) {
        if (value) entries.push_back(name + "=" + *value);
    }
    return entries;
}

std::string_view search_path(const std::vector<std::string>& environment) {
    constexpr std::string_view prefix = "PATH=";
    for (const std::string_view entry : environment) {
        if (entry.starts_with(prefix)) return entry.substr(prefix.size());
    }
    return "/bin:/usr/bin";
}

/// The executables that the command's first word may name, in the order to try them. We search
/// ourselves because `posix_spawnp` would use our PATH, not the child's.
std::vector<std::string> find_programs(const Command& command, std::string_view folders) {
    const std::string& name = command.words.front();
    if (name.find('/') != std::string::npos) folders = "";
    std::vector<std::string> programs;
    for (size_t start = 0; start <= folders.size();) {
        const std::string_view folder = folders.substr(start, folders.find(':', start) - start);
        std::error_code error;
        const auto file = std::filesystem::absolute(command.directory / folder / name, error);
        if (!error && access(file.c_str(), X_OK) == 0) programs.push_back(file);
        start += folder.size() + 1;
    }
    return programs;
}

std::vector<char*> null_terminated(std::vector<std::string>& strings) {
    std::vector<char*> pointers;
    pointers.reserve(strings.size() + 1);
    for (std::string& text : strings) pointers.push_back(text.data());
    pointers.push_back(nullptr);
    return pointers;
}

/// Returns nothing if the program or the directory is missing or cannot be used.
std::optional<pid_t> start_process(const Command& command, const FileActions& actions) {
    if (command.words.empty()) return std::nullopt;
    std::vector<std::string> environment = child_environment(command);
    pid_t child = 0;
    posix_spawnattr_t attributes{};
    posix_spawnattr_init(&attributes);
    const std::unique_ptr<posix_spawnattr_t, int (*)(posix_spawnattr_t*)> owner(
        &attributes, posix_spawnattr_destroy);
    if (command.watch || killing_token != nullptr)
        posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    const auto spawn = [&](const std::string& program, std::vector<std::string> words) {
        return posix_spawnp(&child, program.c_str(), actions.get(), &attributes,
                            null_terminated(words).data(), null_terminated(environment).data());
    };
    for (const std::string& program : find_programs(command, search_path(environment))) {
        int error = spawn(program, command.words);
        if (error == ENOEXEC) {
            // As `execvp` does, take a file with no `#!` line to be a shell script.
            std::vector<std::string> words{"/bin/sh", program};
            words.insert(words.end(), command.words.begin() + 1, command.words.end());
            error = spawn("/bin/sh", std::move(words));
        }
        if (error == 0) return child;
        if (error == EAGAIN || error == ENOMEM) throw_system_error(error, "posix_spawn");
    }
    return std::nullopt;
}

/// Returns once the child has ended or is killed. It is still to be waited for.
void watch_process(const Command& command, pid_t child, const StreamFile& out) {
    // A child can write faster than we read, so each turn takes only this much.
    constexpr size_t most_at_once = size_t{1} << 20;
    try {
        for (size_t seen = 0;;) {
            siginfo_t ended{};
            waitid(P_PID, static_cast<id_t>(child), &ended, WEXITED | WNOHANG | WNOWAIT);
            const std::string written = out.content(seen, most_at_once);
            seen += written.size();
            if (command.watch && !command.watch(written)) break;
            if (killing_token != nullptr && killing_token->stop_requested()) break;
            if (written.size() >= most_at_once) continue;
            if (ended.si_pid != 0) return;
            std::this_thread::sleep_for(std::chrono::milliseconds(20));
        }
    } catch (...) {
        killpg(child, SIGKILL);
        throw;
    }
    killpg(child, SIGKILL);
}

}  // namespace

KillOnStop::KillOnStop(StopToken stop)
    : m_stop(std::move(stop)), m_outer(std::exchange(killing_token, &m_stop)) {}

KillOnStop::~KillOnStop() {
    killing_token = m_outer;
}

Finished run_command(const Command& command) {
    const StreamFile input(command.input);
    const StreamFile out;
    const StreamFile err;
    FileActions actions;
    actions.redirect(STDIN_FILENO, input);
    actions.redirect(STDOUT_FILENO, out);
    if (!command.shares_error) actions.redirect(STDERR_FILENO, err);
    if (!command.directory.empty()) actions.change_directory(command.directory);
    const std::optional<pid_t> child = start_process(command, actions);
    if (!child) return {.status = Finished::not_found};
    if (command.started) command.started(*child);
    if (command.watch || killing_token != nullptr) watch_process(command, *child, out);

    int status = 0;
    rusage usage{};
    while (wait4(*child, &status, 0, &usage) < 0) {
        if (errno != EINTR) throw_system_error(errno, "wait");
    }
#ifdef __APPLE__
    constexpr uint64_t rss_unit = 1;
#else
    constexpr uint64_t rss_unit = 1024;
#endif
    return {.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
            .out = command.watch ? "" : out.content(),
            .err = err.content(),
            .peak_memory_bytes = static_cast<uint64_t>(usage.ru_maxrss) * rss_unit};
}

std::filesystem::path own_program() {
#ifdef __APPLE__
    uint32_t size = 0;
    _NSGetExecutablePath(nullptr, &size);
    std::vector<char> path(size);
    _NSGetExecutablePath(path.data(), &size);
    return std::filesystem::canonical(path.data());
#else
    return std::filesystem::canonical("/proc/self/exe");
#endif
}

std::string environment_variable(const char* name) {
    const char* value = std::getenv(name);
    return value == nullptr ? "" : value;
}

}  // namespace costprof
