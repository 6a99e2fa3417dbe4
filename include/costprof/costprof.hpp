#pragma once

// The profiler as a library. docs/library.md has an example.
//
// Source that compiles against this header compiles against later releases. Fields and enumerators
// may be added at the end, so recompile when the library's version changes.

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>
#include <version>

// Apple's standard library lacks it before Xcode 26.
#ifdef __cpp_lib_jthread
#include <stop_token>
#endif

#pragma GCC visibility push(default)

namespace costprof {
inline namespace v1 {

/// Bad input. The message names the cause and the fix. A contract that fails is not an error: its
/// profile has a `failure`.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

enum class Format : uint8_t { svg, html, json, folded, pprof, speedscope, text };

/// What a flamegraph's width shows, and what a table is sorted by.
enum class Metric : uint8_t { cpu, memory, hostcalls, fee };

/// Where the cost of one call went. It never changes, and is cheap to copy.
class Profile {
public:
    /// Reads a profile that was saved as JSON. Throws `Error`.
    static Profile load(const std::filesystem::path& file);

    /// The scenario's name for the call, else the function's.
    [[nodiscard]] std::string name() const;
    /// In the chain's own instructions, and in bytes.
    [[nodiscard]] uint64_t cpu() const;
    [[nodiscard]] uint64_t memory() const;
    /// Such as "[PANIC: Overflow]"; nothing if the call succeeded.
    [[nodiscard]] std::optional<std::string> failure() const;

    /// The content of a file in that format. `text` is the command's whole summary. Without a
    /// metric, it is as the command writes it without `--metric`.
    [[nodiscard]] std::string render(Format format, std::optional<Metric> metric = {}) const;

private:
    friend class Profiler;
    struct Data;
    explicit Profile(std::shared_ptr<const Data> data);

    std::shared_ptr<const Data> m_data;
};

/// What to run. Each field is written as the command's flag of that name is.
struct Request {
    /// The module to call; may be empty with a scenario.
    std::string wasm;
    std::vector<std::string> extra_wasm;
    std::vector<std::string> init;
    std::filesystem::path snapshot;
    std::filesystem::path scenario;
    /// The function to profile, and the words that follow it on a command line.
    std::string fn;
    std::vector<std::string> arguments;
    std::optional<uint64_t> max_instructions;
    std::optional<uint64_t> max_memory;
    std::optional<uint32_t> protocol;
    /// Called on the thread of `run`; may be empty.
    std::function<void(const std::string&)> on_warning;
};

/// Threads may share one. It reads each module's symbols once, so make a new one after a rebuild.
class Profiler {
public:
    /// The paths are those of the command's `--symbols` and `--source-root`.
    explicit Profiler(std::vector<std::filesystem::path> symbols = {},
                      std::vector<std::filesystem::path> source_root = {});

    /// Returns a profile for each profiled call, in order.
    [[nodiscard]] std::vector<Profile> run(const Request& request) const;

#ifdef __cpp_lib_jthread
    /// A stop request during a profiled call leaves its profile up to that point; during set-up it
    /// is an `Error`.
    [[nodiscard]] std::vector<Profile> run(const Request& request,
                                           const std::stop_token& stop) const {
        std::optional<std::stop_callback<Stop>> forward;
        return run_stoppable(request, [&](const Stop& run) { forward.emplace(stop, run); });
    }
#endif

private:
    using Stop = std::function<void()>;
    /// `started` gets the function that stops the run. So the library needs no `std::stop_token`.
    std::vector<Profile> run_stoppable(const Request& request,
                                       const std::function<void(const Stop&)>& started) const;

    struct Symbols;
    std::shared_ptr<Symbols> m_symbols;
};

}  // namespace v1
}  // namespace costprof

#pragma GCC visibility pop
