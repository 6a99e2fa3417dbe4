#include "profile/baseline.hpp"

#include <gmock/gmock.h>

#include "testing/errors.hpp"

namespace costprof::profile {
namespace {

constexpr std::string_view baseline_version_1 =
    "# soroban-cost-profiler baseline, version 1\n"
    "pool test::swaps pool.swap  cpu=1000 memory=20 fee=3 writes=1 write-bytes=80 code-size=500  "
    "=> 7\n"
    "pool test::swaps pool.swap #2  cpu=900 memory=20 fee=3  => [PANIC: Overflow]\n";

constexpr std::string_view suite_version_1 = R"({"format_version": 1, "kind": "suite", "calls": [
    {"test": "test::swaps", "package": "pool", "call": "pool.swap", "status": "ok", "result": "7",
     "totals": {"cpu": 1000, "memory": 20, "fee": 3},
     "resources": {"write_entries": 1, "write_bytes": 80, "code_bytes": 500}},
    {"test": "test::swaps", "package": "pool", "call": "pool.swap", "status": "failed",
     "label": "[PANIC: Overflow]", "totals": {"cpu": 900, "memory": 20, "fee": 3}}]})";

Baseline pinned_baseline() {
    return parse_baseline(baseline_version_1, "costs.txt").value();
}

TEST(Baselines, Version1OfABaselineAndOfASuiteArePinned) {
    EXPECT_EQ(baseline_text(pinned_baseline()), baseline_version_1);
    EXPECT_EQ(parse_baseline(suite_version_1, "suite.json"), pinned_baseline());
}

TEST(Baselines, WindowsLineEndingsAndBlankLinesChangeNothing) {
    std::string text;
    for (const char letter : baseline_version_1)
        text += letter == '\n' ? " \r\n\r\n" : std::string(1, letter);
    EXPECT_EQ(parse_baseline(text, "costs.txt"), pinned_baseline());
}

TEST(Baselines, ADamagedLineIsNamed) {
    for (const char* line :
         {"<<<<<<< HEAD", "a cpu=1,5 => 1", "a cpu=1", "pool test::swaps pool.swap cpu=1 => 7"}) {
        EXPECT_THAT(testing::error_of([&] {
                        parse_baseline(std::string(baseline_version_1) + line, "costs.txt");
                    }),
                    ::testing::StartsWith("costs.txt:4: "));
    }
}

TEST(Baselines, TheGateFailsOnGrowthOnAnotherResultAndOnAMissingCall) {
    const std::vector gates{parse_gate("2%")};
    const auto passes = [&](uint64_t cpu, const char* result) {
        Baseline next = pinned_baseline();
        next.begin()->second = {{cpu}, result};
        return compare_baselines(pinned_baseline(), next, gates).passed();
    };
    EXPECT_TRUE(passes(1020, "7"));
    EXPECT_FALSE(passes(1021, "7"));
    EXPECT_FALSE(passes(1000, "8"));
    EXPECT_FALSE(compare_baselines(pinned_baseline(), {}, gates).passed());
    EXPECT_TRUE(compare_baselines(pinned_baseline(), {}, gates, true).passed());
    EXPECT_TRUE(compare_baselines({}, pinned_baseline(), gates).passed());
}

}  // namespace
}  // namespace costprof::profile
