// How memory and time grow with the size of the work.

#include <fmt/core.h>

#include <fstream>

#include "measure.hpp"
#include "support/files.hpp"
#include "testing/wat.hpp"

namespace costprof::bench {
namespace {

using testing::example;

double peak_megabytes(const Words& arguments, int status = 0) {
    return static_cast<double>(run_profiler(arguments, status).peak_memory_bytes) / 1e6;
}

/// Of a call that runs until it is stopped.
double runaway_megabytes(const Words& call, uint64_t instructions) {
    Words arguments = {"--max-instructions", std::to_string(instructions)};
    arguments.insert(arguments.end(), call.begin(), call.end());
    return peak_megabytes(arguments, 1);
}

void compare_peaks(std::string_view title, const Words& call, uint64_t more, uint64_t fewer) {
    print_row(title, runaway_megabytes(call, more), runaway_megabytes(call, fewer), "MB", 1.1);
}

/// A contract whose export calls each of its functions once.
Words contract_of_size(size_t functions) {
    std::string text = "(module (func (export \"run\") (result i64) (i64.const 0)";
    for (size_t i = 1; i <= functions; ++i) text += fmt::format("(call {})", i);
    text += "(drop) (i64.const 2))";
    for (size_t i = 1; i <= functions; ++i) {
        text += "(func (param i64) (result i64) (local.get 0)";
        for (size_t step = 0; step < 12; ++step) {
            text += fmt::format("(i64.const {}) (i64.mul) (local.get 0) (i64.xor)", i + step);
        }
        text += ")";
    }
    const std::string file = scratch(fmt::format("functions{}.wasm", functions));
    write_file(file, as_text(testing::as_contract(testing::wat(text + ")"))));
    return {"--wasm", file, "--fn", "run", "--max-instructions", "4000000000"};
}

Words scenario_of_length(size_t steps) {
    const std::string file = scratch(fmt::format("steps{}.toml", steps));
    write_file(file, fmt::format(R"([[step]]
call = "token.mint"
args = {{ to = "user{{i}}", amount = 5 }}
repeat = {}
)",
                                 steps));
    return {"--wasm", example("token"), "--scenario", file, "--fn", "total_supply"};
}

}  // namespace

void memory_rows() {
    print_heading("Peak memory of the command", "larger", "smaller");
    compare_peaks("an endless loop: 4,000 and 20 million instructions",
                  {"--wasm", example("failures"), "--fn", "test_infinite"}, 4'000'000'000,
                  20'000'000);
    compare_peaks("recursion: 1,000 and 100 million instructions",
                  {"--wasm", example("compute"), "--", "fibonacci", "--n", "60"}, 1'000'000'000,
                  100'000'000);

    constexpr double cap = 500;
    print_heading("Peak memory on a canister", "used", "cap");
    print_row("branching recursion, 2,000 million instructions",
              runaway_megabytes({"--wasm", example("canisters/workload"), "--", "explore", "(60)"},
                                2'000'000'000),
              cap, "MB", 1);
    constexpr int64_t last_byte = (int64_t{8} << 30) - 1;
    std::ofstream(scratch("stable.bin")).seekp(last_byte).put('*');
    print_row("a query on a sparse 8 GiB stable memory",
              peak_megabytes({"--wasm", example("canisters/canister"), "--stable-memory",
                              "stable.bin", "--", "stable_byte", std::to_string(last_byte)}),
              cap, "MB", 1);
}

void scaling_rows() {
    print_heading("Time of the command, for ten times the work", "larger", "smaller");
    compare_times("a module of 10,000 and 1,000 functions", command_time(contract_of_size(10'000)),
                  command_time(contract_of_size(1'000)), 12);
    compare_times("a scenario of 2,000 and 200 steps", command_time(scenario_of_length(2'000)),
                  command_time(scenario_of_length(200)), 12);
}

}  // namespace costprof::bench
