#include "measure.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>

#include "support/text.hpp"
#include "testing/command.hpp"

namespace costprof::bench {

double seconds_of(const std::function<void()>& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

Timed best_of(int repeat, std::function<void()> work) {
    return [repeat, work = std::move(work)] {
        double best = INFINITY;
        for (int i = 0; i < repeat; ++i) best = std::min(best, seconds_of(work));
        return best;
    };
}

std::filesystem::path scratch(std::string_view name) {
    static const testing::TempDir folder;
    return folder / name;
}

Finished run_profiler(const Words& arguments, int status) {
    Finished run = testing::run_profiler(arguments, scratch(""));
    if (run.status != status) {
        throw std::runtime_error(fmt::format("exit status {} from: {}\n{}{}", run.status,
                                             join(arguments, " "), run.out, run.err));
    }
    return run;
}

Timed command_time(const Words& arguments) {
    return best_of(1, [arguments] { run_profiler(arguments); });
}

std::filesystem::path saved_case(Words arguments, std::string_view name) {
    arguments.insert(arguments.begin(), {"--save-case", scratch(name), "-o", "{name}.folded"});
    run_profiler(arguments);
    return scratch(name);
}

void print_heading(std::string_view title, std::string_view first, std::string_view second) {
    fmt::print("\n{:<52}{:>14}{:>14}{:>8}  goal\n", title, first, second, "ratio");
}

void print_row(std::string_view title, double first, double second, std::string_view unit,
               double goal) {
    const double ratio = first / second;
    fmt::print("  {:<50}{:>11.2f} {:<2}{:>11.2f} {:<2}{:>8.2f}", title, first, unit, second, unit,
               ratio);
    if (goal > 0) fmt::print("  {:<5}{}", goal, ratio <= goal ? "met" : "MISSED");
    fmt::print("\n");
    std::fflush(stdout);
}

void compare_times(std::string_view title, const Timed& first, const Timed& second, double goal) {
    // A shared machine's speed drifts, so only times taken side by side are compared.
    using Turn = std::pair<double, double>;
    std::array<Turn, 15> turns;
    for (Turn& turn : turns) turn = {first(), second()};
    std::ranges::sort(turns, {}, [](const Turn& turn) { return turn.first / turn.second; });
    const Turn& median = turns[turns.size() / 2];
    print_row(title, median.first * 1e3, median.second * 1e3, "ms", goal);
}

}  // namespace costprof::bench
