#include "contracts.hpp"

#include "soroban/host/run.hpp"
#include "testing/reference.hpp"

namespace costprof::bench {
namespace {

void compare_with_reference(std::string_view title, const std::filesystem::path& folder, int repeat,
                            double goal) {
    const soroban::Case run = soroban::load_case(folder);
    const std::string differences =
        testing::differences(soroban::run_case(run), testing::run_reference(run));
    if (!differences.empty()) throw std::runtime_error(std::string(title) + ": " + differences);
    compare_times(
        title, profiling_time(folder, repeat),
        [&] { return testing::time_reference(folder, repeat).invoke; }, goal);
}

void compare_commands(std::string_view title, const Words& arguments,
                      const std::filesystem::path& folder, double goal) {
    const Command reference{.words = {testing::optimised_reference(), folder}};
    compare_times(title, best_of(5, [&] { run_profiler(arguments); }),
                  best_of(5, [&] { run_command(reference); }), goal);
}

}  // namespace

std::filesystem::path case_of(const ComputeCall& call) {
    return saved_case({"--wasm", testing::example("compute"), "--max-instructions", "4000000000",
                       "--", call.function, call.parameter, std::to_string(call.argument)},
                      call.function);
}

Timed profiling_time(const std::filesystem::path& case_folder, int repeat) {
    return best_of(repeat, [run = soroban::load_case(case_folder)] {
        record::Record record;
        const soroban::Outcome outcome = soroban::profile_case(run, {}, {}, {}, record);
        if (!outcome.result) throw std::runtime_error("the call failed: " + outcome.error_text());
    });
}

void reference_rows() {
    print_heading("One call, profiled, against the reference", "ours", "reference");
    for (const ComputeCall& call : compute_calls) {
        compare_with_reference(call.title, case_of(call), 2, call.goal);
    }
    const Words blend = {"--scenario", testing::source_path("tests/steps/blend.toml")};
    compare_with_reference("host-heavy: supply and borrow on Blend",
                           saved_case(blend, "blend") / "supply_and_borrow", 50, 1.1);
    const Words swap = {"--scenario", testing::source_path("examples/swap.toml")};
    const std::filesystem::path swap_case = saved_case(swap, "swap");
    compare_with_reference("host-heavy: the example swap", swap_case, 200, 1.1);

    print_heading("The whole process, on the example swap", "ours", "reference");
    compare_commands("the scenario, with DWARF, to an SVG", swap, swap_case, 3);
    compare_commands("its saved case, with DWARF, to an SVG",
                     {"replay", swap_case, "--symbols", testing::source_path("build/examples")},
                     swap_case, 3);
}

}  // namespace costprof::bench
