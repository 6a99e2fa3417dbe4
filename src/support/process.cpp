#include "support/process.hpp"

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <system_error>

namespace costprof {
namespace {

/// A nameless file stands in for a pipe, so that neither side can block the other.
class Spool {
public:
    explicit Spool(std::string_view content = "") {
        if (!m_file) throw std::system_error(errno, std::generic_category(), "temporary file");
        std::fwrite(content.data(), 1, content.size(), m_file.get());
        std::fseek(m_file.get(), 0, SEEK_SET);
    }

    void replace(int descriptor) const { dup2(fileno(m_file.get()), descriptor); }

    [[nodiscard]] std::string content() const {
        std::string text;
        std::array<char, 65536> chunk{};
        while (true) {
            const ssize_t count = pread(fileno(m_file.get()), chunk.data(), chunk.size(),
                                        static_cast<off_t>(text.size()));
            if (count <= 0) return text;
            text.append(chunk.data(), static_cast<size_t>(count));
        }
    }

private:
    std::unique_ptr<FILE, int (*)(FILE*)> m_file{std::tmpfile(), std::fclose};
};

[[noreturn]] void become(const Command& command) {
    for (const auto& [name, value] : command.environment) {
        if (value) {
            setenv(name.c_str(), value->c_str(), 1);
        } else {
            unsetenv(name.c_str());
        }
    }
    std::vector<std::string> words = command.words;
    std::vector<char*> arguments;
    arguments.reserve(words.size() + 1);
    for (std::string& word : words) arguments.push_back(word.data());
    arguments.push_back(nullptr);
    if (!words.empty() && (command.directory.empty() || chdir(command.directory.c_str()) == 0)) {
        execvp(words.front().c_str(), arguments.data());
    }
    _exit(Finished::not_found);
}

}  // namespace

Finished run_command(const Command& command) {
    const Spool input(command.input);
    const Spool out;
    const Spool err;
    const pid_t child = fork();
    if (child < 0) throw std::system_error(errno, std::generic_category(), "fork");
    if (child == 0) {
        input.replace(STDIN_FILENO);
        out.replace(STDOUT_FILENO);
        if (!command.shares_error) err.replace(STDERR_FILENO);
        become(command);
    }
    if (command.started) command.started(child);

    int status = 0;
    rusage usage{};
    while (wait4(child, &status, 0, &usage) < 0) {
        if (errno != EINTR) throw std::system_error(errno, std::generic_category(), "wait");
    }
#ifdef __APPLE__
    constexpr uint64_t rss_unit = 1;
#else
    constexpr uint64_t rss_unit = 1024;
#endif
    return {.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
            .out = out.content(),
            .err = err.content(),
            .peak_memory_bytes = static_cast<uint64_t>(usage.ru_maxrss) * rss_unit};
}

std::string environment_variable(const char* name) {
    const char* value = std::getenv(name);
    return value == nullptr ? "" : value;
}

}  // namespace costprof
