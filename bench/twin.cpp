// What the debug twins add to a whole command, and how quickly they are stepped through.

#include <fmt/core.h>

#include "measure.hpp"
#include "testing/command.hpp"

namespace costprof::bench {
namespace {

namespace fs = std::filesystem;

/// The arguments for a copy of the example swap, whose contracts are optimised.
Words swap_command(bool with_twins) {
    const fs::path folder = scratch(with_twins ? "with-twins" : "without-twins");
    fs::remove_all(folder);
    fs::create_directories(folder / "examples");
    fs::create_directories(folder / "build/examples");
    fs::copy(testing::source_path("examples/swap.toml"), folder / "examples");
    const fs::path built = testing::source_path("build/bench/examples/built-optimised");
    for (const auto& entry : fs::directory_iterator(built)) {
        if (with_twins || entry.path().extension() != ".twin")
            fs::copy(entry.path(), folder / "build/examples");
    }
    const Words words = {"--scenario", folder / "examples/swap.toml"};
    const Finished run = run_profiler(words);
    const bool lacks_twin = (run.out + run.err).find("debug twin") != std::string::npos;
    if (lacks_twin == with_twins) throw std::runtime_error("wrong twins:\n" + run.out + run.err);
    return words;
}

}  // namespace

void twin_rows() {
    const Words with = swap_command(true);
    const Words without = swap_command(false);
    print_heading("The whole process, on the example swap", "with twins", "without");
    compare_times("the scenario, optimised, to an SVG", best_of(5, [&] { run_profiler(with); }),
                  best_of(5, [&] { run_profiler(without); }), 2);
}

void debugger_rows() {
    print_heading("The debugger, over the command that profiles", "debugger", "profile");
    const Finished run = run_command(
        {.words = {"node", testing::source_path("bench/debugger.js"), swap_command(true).back(),
                   testing::source_path("build/bench/examples/built-optimised/compute.wasm")},
         .environment = {{"PROFILER", testing::profiler_command({}, {}).words.front()}}});
    if (run.status != 0) throw std::runtime_error(run.err);
    fmt::print("{}", run.out);
}

}  // namespace costprof::bench
