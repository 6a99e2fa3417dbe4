#include <sstream>

#include "cli/fixture.hpp"

namespace costprof::testing {
namespace {
using ::testing::AllOf;
using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using Outputs = CommandTest;

uint64_t folded_total(const std::string& folded) {
    uint64_t total = 0;
    std::istringstream lines(folded);
    for (std::string line; std::getline(lines, line);) {
        total += std::stoull(line.substr(line.rfind(' ')));
    }
    return total;
}

TEST_F(Outputs, ATransferAfterAMint) {
    const Finished done =
        run(token + Words{"--before", "mint --to alice --amount 500", "--fn", "transfer", "--",
                          "--from", "alice", "--to", "bob", "--amount", "100"});
    ASSERT_EQ(done.status, 0) << done.out << done.err;
    EXPECT_EQ(done.err, "");
    EXPECT_THAT(done.out, HasSubstr("Wrote profile.svg"));
    EXPECT_THAT(text_of("profile.svg"), HasSubstr("[token] transfer (src/token.rs:"));
}

TEST_F(Outputs, ReportWritesWhatTheRunWouldHave) {
    const Words endings{".svg", ".html", ".json", ".folded", ".pb.gz", ".speedscope.json"};
    Words direct = sorting;
    Words later{"report", "run.json"};
    for (const std::string& ending : endings) {
        direct = direct + Words{"-o", "run" + ending};
        later = later + Words{"-o", "later" + ending};
    }
    ASSERT_EQ(run(direct + of_fifty).status, 0);
    ASSERT_EQ(run(later).status, 0);
    for (const std::string& ending : endings) {
        EXPECT_TRUE(text_of("run" + ending) == text_of("later" + ending)) << ending;
    }
    EXPECT_TRUE(json_of("run.speedscope.json").contains("$schema"));
    EXPECT_EQ(folded_total(text_of("run.folded")), json_of("run.json")["totals"]["cpu"]);
}

TEST_F(Outputs, AProfileOnStandardOutputMovesTheSummaryAside) {
    const Finished done = run(sorting + Words{"-o", "-", "--format", "json"} + of_fifty);
    EXPECT_EQ(nlohmann::json::parse(done.out)["outcome"]["status"], "ok");
    EXPECT_THAT(done.err, HasSubstr("Most expensive lines"));
}

TEST_F(Outputs, TheMetricChoosesWhatIsSummed) {
    const Words outputs{"--metric", "memory", "-o", "p.json", "-o", "p.folded"};
    ASSERT_EQ(run(sorting + outputs + of_fifty).status, 0);
    EXPECT_EQ(folded_total(text_of("p.folded")), json_of("p.json")["totals"]["memory"]);
}

TEST_F(Outputs, SeveralCallsNeedTheirNamesInThePath) {
    folder.write("s.toml",
                 "[[step]]\ncall = 'compute.sort'\nargs = { count = '1{i}0' }\n"
                 "profile = 'sort{i}'\nrepeat = 2");
    const Words scenario{"--wasm", example("compute"), "--scenario", "s.toml"};
    expect_refusal(scenario + Words{"-o", "p.json"}, {"{name}"});
    ASSERT_EQ(run(scenario + Words{"-o", "{name}.json"}).status, 0);
    EXPECT_EQ(run({"compare", "sort0.json", "sort1.json", "--fail-above", "2%"}).status, 1);
    EXPECT_EQ(run({"compare", "sort1.json", "sort0.json", "--fail-above", "2%"}).status, 0);
}

TEST_F(Outputs, ASavedCaseReplaysToTheSameTotals) {
    ASSERT_EQ(run(sorting + Words{"--save-case", "case", "-o", "a.json"} + of_fifty).status, 0);
    ASSERT_EQ(run({"replay", "case", "-o", "b.json"}).status, 0);
    EXPECT_EQ(json_of("a.json")["totals"], json_of("b.json")["totals"]);
}

TEST_F(Outputs, AnExhaustedBudgetIsWrittenAndThenMeasured) {
    const Words limit{"--max-instructions", "1_000_000", "--find-cost", "-o", "p.json"};
    const Finished stopped = run(sorting + limit + Words{"--", "--count", "500"});
    EXPECT_EQ(stopped.status, 1);
    EXPECT_EQ(json_of("p.json")["outcome"]["label"], "[TRAP: BudgetExhausted]");
    ASSERT_EQ(run(sorting + Words{"-o", "whole.json", "--", "--count", "500"}).status, 0);
    EXPECT_THAT(text_of("p.json"), HasSubstr(json_of("whole.json")["totals"]["cpu"].dump()));
}

TEST_F(Outputs, BothWaysOfLoadingAProtocolGiveItsFrames) {
    const Words by_file{"--wasm",        example("router"), "--extra-wasm",
                        example("pool"), "--extra-wasm",    example("token")};
    for (const Words& modules : {by_file, Words{"--wasm-dir", example("pool").parent_path()}}) {
        const Finished done = run(modules + Words{"--fn", "execute_swap", "-o", "swap.folded"});
        ASSERT_EQ(done.status, 0) << done.out << done.err;
        const std::string swap =
            R"(\[router] swap_exact_tokens_for_tokens \(src/router.rs:[0-9]+\);)"
            R"(\[pool] swap \(src/pool.rs:[0-9]+\);)";
        EXPECT_THAT(text_of("swap.folded"),
                    AllOf(ContainsRegex(swap + R"(\[token] transfer \(src/token.rs:)"),
                          ContainsRegex(swap + R"(\[pool] update_reserves \(src/pool.rs:)")));
    }
}

TEST_F(Outputs, TheExampleScenarioSwaps) {
    const Finished done =
        run({"--scenario", source_path("examples/swap.toml"), "--trace", "-o", "swap.json"});
    ASSERT_EQ(done.status, 0) << done.out << done.err;
    // 997,000 x 4,000,000 / 1,000,997,000, rounded down.
    EXPECT_THAT(json_of("swap.json")["outcome"]["result"].dump(), HasSubstr("3984"));
    EXPECT_THAT(done.out, ContainsRegex("PC 0x[0-9a-f]+ -> [a-z/]*router.rs:[0-9]+"));
}

}  // namespace
}  // namespace costprof::testing
