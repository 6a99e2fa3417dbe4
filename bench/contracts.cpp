#include "contracts.hpp"

#include <chrono>
#include <utility>

#include "api/plans.hpp"
#include "api/profiles.hpp"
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

/// The quickest of a scenario's further swaps, from its step to its profile with advice.
double further_swap_time() {
    constexpr size_t swaps = 8;
    scenario::Plan plan =
        scenario::plan_from({.scenario = testing::source_path("examples/swap.toml")});
    plan.steps.resize(plan.steps.size() + swaps, scenario::Step(plan.steps.back()));
    symbols::SymbolStore store;
    const auto opened = api::open_chain(record::Platform::soroban, plan, {});
    auto began = std::chrono::steady_clock::now();
    std::chrono::duration<double> best = std::chrono::hours(1);
    chain::run_steps(*opened, {}, [&](const chain::ProfiledCall& call) {
        if (api::advised_profile_of(call, store, {}).failure)
            throw std::runtime_error("a swap failed");
        const auto now = std::chrono::steady_clock::now();
        best = std::min<decltype(best)>(best, now - std::exchange(began, now));
    });
    return best.count();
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
                           saved_case(blend, "blend") / "supply_and_borrow", 50, 1.25);
    const Words swap = {"--scenario", testing::source_path("examples/swap.toml")};
    const std::filesystem::path swap_case = saved_case(swap, "swap");
    compare_with_reference("host-heavy: the example swap", swap_case, 200, 1.25);
    compare_times(
        "each further swap, from its step to its profile", further_swap_time,
        [&] { return testing::time_reference(swap_case, 50).invoke; }, 6);

    print_heading("The whole process, on the example swap", "ours", "reference");
    compare_commands("the scenario, with DWARF, to an SVG", swap, swap_case, 3);
    compare_commands("its saved case, with DWARF, to an SVG",
                     {"replay", swap_case, "--symbols", testing::source_path("build/examples")},
                     swap_case, 3);
}

}  // namespace costprof::bench
