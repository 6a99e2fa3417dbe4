// Runs the command on each loop and recursion that the example marks.

#include "diagnose/failing_calls.hpp"
#include "support/files.hpp"
#include "wasm/rewrite.hpp"

namespace costprof::testing {
namespace {

/// The cost of all stacks that pass through a runaway's frame.
record::Cost cost_inside_runaway(const profile::Profile& profile) {
    record::Cost sum;
    std::vector<bool> inside(profile.stacks.size());
    for (size_t id = 1; id < profile.stacks.size(); ++id) {
        const profile::Stack& stack = profile.stacks[id];
        inside[id] =
            inside[stack.parent] || profile.frames[stack.frame].kind == profile::FrameKind::loop;
        if (inside[id]) sum += stack.self;
    }
    return sum;
}

class Runaway : public ::testing::TestWithParam<MarkedSite> {};

TEST_P(Runaway, IsFoundWhereverTheBudgetRunsOut) {
    const MarkedSite& site = GetParam();
    // The limits differ by no multiple of an iteration's cost, so the budget runs out at different
    // instructions.
    for (uint64_t limit = 60'000'000; limit < 60'001'000; limit += 212) {
        const Profiled run =
            call_failures(site.words, {"--max-instructions", std::to_string(limit)});
        const profile::Failure& failure = run.profile.failure.value();
        const profile::Runaway& runaway = failure.runaway.value();
        EXPECT_EQ(run.text(runaway.at), place_of(site));
        EXPECT_THAT(run.path_to(failure.stack),
                    ::testing::Contains(fmt::format("{} ({})", site.label, place_of(site))));
        EXPECT_EQ(cost_inside_runaway(run.profile), runaway.cost);
    }
}

INSTANTIATE_TEST_SUITE_P(Failures, Runaway, ::testing::ValuesIn(marked_sites("loops")), site_name);

TEST(Runaways, AnEndlessLoopStopsAtTheDefaultLimit) {
    const Profiled run = call_failures({"test_infinite"});
    const profile::Failure& failure = run.profile.failure.value();
    EXPECT_EQ(run.finished.status, 1);
    EXPECT_EQ(std::tie(failure.label, failure.limit),
              std::make_tuple("[TRAP: BudgetExhausted]", "cpu"));
    EXPECT_NEAR(static_cast<double>(run.profile.totals.cpu), 1e8, 1e3);
    EXPECT_GT(failure.runaway.value().cost.cpu, run.profile.totals.cpu / 100 * 98);
    EXPECT_GT(failure.runaway.value().iterations, 500'000);
}

TEST(Runaways, MemoryDoesNotGrowWithTheLimit) {
    const auto peak = [](const std::string& limit) {
        return call_failures({"test_infinite"}, {"--max-instructions", limit})
            .finished.peak_memory_bytes;
    };
    EXPECT_LT(peak("4000000000"), peak("20000000") / 10 * 11);
}

TEST(Runaways, DoublingBytesStopsAtTheMemoryLimit) {
    const Profiled run = call_failures({"double_bytes"});
    const profile::Failure& failure = run.profile.failure.value();
    EXPECT_EQ(std::tie(failure.label, failure.limit),
              std::make_tuple("[TRAP: BudgetExhausted]", "memory"));
    EXPECT_EQ(failure.backtrace.front().function, "bytes_append");
}

TEST(Runaways, ADeepRecursionIsOneFrameWithItsCount) {
    const Profiled run = call_failures({"recurse", "--depth", "5000"});
    const profile::Failure& failure = run.profile.failure.value();
    EXPECT_EQ(std::tie(failure.label, failure.limit),
              std::make_tuple("[TRAP: StackOverflow]", "call_depth"));
    ASSERT_EQ(failure.backtrace.size(), 2);
    EXPECT_EQ(failure.backtrace[0].function, "descend");
    EXPECT_GT(failure.backtrace[0].repeats, 1000);
}

TEST(Runaways, ABudgetThatEndsOutsideAnyLoopBlamesNone) {
    const std::vector<std::string> words{"authorised", "--user",  "alice", "--amount",
                                         "5",          "--parts", "1"};
    const uint64_t needed = call_failures(words).profile.totals.cpu;
    const Profiled run =
        call_failures(words, {"--max-instructions", std::to_string(needed - 20'000)});
    EXPECT_EQ(run.profile.failure.value().label, "[TRAP: BudgetExhausted]");
    EXPECT_FALSE(run.profile.failure.value().runaway);
}

TEST(Runaways, ALoopOfOneRoundIsNoneWhereverTheBudgetEnds) {
    TempDir folder;
    for (uint64_t limit = 1'500'000; limit <= 2'500'000; limit += 100'000) {
        const Finished run =
            run_profiler({"--scenario", source_path("examples/swap.toml"), "--max-instructions",
                          std::to_string(limit), "-o", "swap.json"},
                         folder.path());
        ASSERT_EQ(run.status, 1) << run.err;
        EXPECT_FALSE(profile::load(folder / "swap.json").failure.value().runaway) << limit;
    }
}

TEST(Runaways, WithoutSymbolsTheLoopHasAFrameAndNoLine) {
    TempDir folder;
    const Bytes module = wasm::without_custom_sections(read_file(example("failures"), "example"),
                                                       wasm::is_symbol_section);
    const Profiled run =
        call_failures({"test_infinite"}, {}, folder.write("failures.wasm", as_text(module)));
    EXPECT_THAT(
        run.path_to(run.profile.failure.value().stack),
        ::testing::ElementsAre("[failures] test_infinite", "[LOOP]", "[TRAP: BudgetExhausted]"));
}

}  // namespace
}  // namespace costprof::testing
