// The engine alone against other engines. Each is a program that makes one call, against the same
// stub host functions, and prints its seconds and its answer. An interpreter's time runs from the
// module's bytes; Wasmtime's leaves out compiling.

#include <fmt/core.h>

#include <sstream>

#include "measure.hpp"

namespace costprof::bench {
namespace {

struct PeerCall {
    const char* title;
    const char* module;
    const char* exported;
    uint32_t argument;
};

constexpr std::array<PeerCall, 7> peer_calls = {{
    {"contract: arithmetic in a loop", "compute", "arithmetic", 20'000'000},
    {"contract: insertion sort in linear memory", "compute", "sort", 4096},
    {"contract: recursive calls", "compute", "fibonacci", 34},
    {"canister: branching recursion", "canisters/workload", "canister_update explore", 22},
    {"canister: the standard library's sort", "canisters/workload", "canister_update sort",
     500'000},
    {"canister: floats in a loop", "canisters/workload", "canister_update mandelbrot", 500},
    {"canister: a B-tree of strings", "canisters/workload", "canister_update index", 100'000},
}};

/// The first peer to run sets `agreed`, and every later answer must equal it.
Timed peer_time(Words words, const PeerCall& call, std::string& agreed) {
    words.insert(words.end(),
                 {testing::example(call.module), call.exported, std::to_string(call.argument)});
    return [words, &agreed] {
        const Finished run = run_command({.words = words});
        double seconds = 0;
        std::string answer;
        std::istringstream(run.out) >> seconds >> answer;
        if (agreed.empty()) agreed = answer;
        if (run.status != 0 || answer != agreed) {
            throw std::runtime_error(fmt::format("{} answered '{}', not '{}'\n{}", words.front(),
                                                 answer, agreed, run.err));
        }
        return seconds;
    };
}

void compare_with_peer(std::string_view name, const Words& peer, double goal) {
    print_heading(fmt::format("The engine, profiling, against {} with fuel", name), "ours", name);
    for (const PeerCall& call : peer_calls) {
        std::string answer;
        compare_times(call.title,
                      peer_time({testing::source_path("build/bench/engine-peer")}, call, answer),
                      peer_time(peer, call, answer), goal);
    }
}

}  // namespace

void wasmi_rows() {
    compare_with_peer("wasmi 2", {testing::source_path("build/wasmi-peer")}, 1);
}

void wasmtime_rows() {
    compare_with_peer("Wasmtime",
                      {testing::source_path("scripts/with-python"), "python",
                       testing::source_path("bench/peers/wasmtime_peer.py")},
                      0);
}

}  // namespace costprof::bench
