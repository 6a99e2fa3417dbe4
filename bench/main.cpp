// `benchmarks [GROUP...]` prints the figures of docs/performance.md.

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "measure.hpp"

int main(int count, char** words) try {
    using namespace costprof::bench;
    // Peaks come first: a child's starts from that of its parent, which `heap` raises.
    const std::vector<std::pair<std::string, void (*)()>> groups = {
        {"memory", memory_rows},    {"snapshot", snapshot_rows}, {"suite", suite_rows},
        {"heap", heap_rows},        {"scaling", scaling_rows},   {"reference", reference_rows},
        {"twin", twin_rows},        {"debugger", debugger_rows}, {"wasmi", wasmi_rows},
        {"wasmtime", wasmtime_rows}};
    const Words wanted(words + 1, words + count);
    for (const std::string& word : wanted) {
        if (std::ranges::none_of(groups, [&](const auto& group) { return group.first == word; })) {
            fmt::print(stderr, "usage: benchmarks [{}]\n",
                       fmt::join(groups | std::views::keys, "] ["));
            return 2;
        }
    }
    for (const auto& [name, rows] : groups) {
        if (wanted.empty() || std::ranges::count(wanted, name) > 0) rows();
    }
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "error: %s\n", error.what());
    return 2;
}
